import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { randomUUID } from 'node:crypto';

export async function open(database_url, steps) {
  const checkpointer = PostgresSaver.fromConnString(database_url);
  await checkpointer.setup();
  const replies = Annotation({
    reducer: (before, added) => before.concat(added),
    default: () => [],
  });
  const builder = new StateGraph(Annotation.Root({ replies }));
  const names = steps.map((_, index) => `request_${index}`);
  steps.forEach((step, index) =>
    builder.addNode(names[index], async () => ({ replies: [await step()] })),
  );
  [...names, END].forEach((name, index) =>
    builder.addEdge(names[index - 1] ?? START, name),
  );
  const graph = builder.compile({ checkpointer });
  return async () =>
    (
      await graph.invoke(
        { replies: [] },
        { configurable: { thread_id: randomUUID() }, durability: 'sync' },
      )
    ).replies;
}
