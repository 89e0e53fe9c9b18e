# Problems about this repository. docs/design/evaluation.md describes the format.
exclude:
  - tools/eval
  - docs/design/evaluation.md

problems:
  - id: facts
    question: >-
      A solver's answer cites lines of a file. Which checks must that citation
      pass before the answer becomes a candidate, where does its quote come
      from, and what happens when a check fails?
    gold_files:
      - libs/rules/run/src/answer/read-answer.ts
      - libs/rules/evidence/src/references.ts
      - libs/rules/run/src/rounds.ts
    rubric:
      - Says that the lines must have been shown to some job of the run.
      - Says that the end of a path is enough if only one shown path ends so.
      - Says that the host copies the quote from the artifact, and does not take it from the model.
      - Says that a reference to other lines is marked unchecked and disputes its claim.
      - Says that a faulty reply gets one repair, and that the job is given up after a second fault.

  - id: counterexample
    question: >-
      Is it true that the tokens which a run has spent can never exceed its
      max_tokens, given that every model request needs a reservation first?
      Prove it from the code, or give a concrete counterexample.
    gold_files:
      - libs/rules/budget/src/decider.ts
      - libs/rules/budget/src/state.ts
      - libs/rules/attempt/src/request.ts
    rubric:
      - Answers that the statement is false.
      - Says that a reservation is an estimate, of the request's bytes divided by three plus output, thinking and overhead.
      - Says that settling records the usage that the provider reported, and compares it with neither the reservation nor the limit.
      - Gives a case with numbers, in which the estimate fits and the reported usage passes the limit.
      - Says that further reservations are refused once the limit is passed.

  - id: trace
    question: >-
      Trace POST /v1/runs from the HTTP request to the moment that the first
      job is queued for an executor. Name each service on the way, what it
      records, and whether each hop is a call that waits or a stored message.
    gold_files:
      - apps/gateway/src/runs/runs.controller.ts
      - apps/session/src/runs/run-requests.ts
      - libs/rules/session/src/decider.ts
      - libs/rules/run/src/decider.ts
      - libs/rules/run/src/react.ts
    rubric:
      - Gives the services in the order gateway, session, planner, executor.
      - Says that the gateway waits on the start-run call, and that the session service resolves the workspace and the models before it records anything.
      - Says that the session appends RunRequested together with a stored StartRun message.
      - Says that the planner appends RunStarted and the root planner's JobDispatched in one decision.
      - Says that JobDispatched causes a stored RequestAttempt message to the executor.
      - Says that the gateway answers 202 only once the run's own stream has started.

  - id: migration
    question: >-
      Plan the migration that renames the field max_tokens of the investigation
      event TokenLimitSet to token_limit, in a deployment that already stores
      such events and upgrades its services one at a time. The REST API must
      not change.
    gold_files:
      - libs/contracts/src/investigation/stream.ts
      - libs/event-store/src/upcast.ts
      - libs/rules/investigation/src/decider.ts
      - libs/rules/investigation/src/state.ts
    rubric:
      - Leaves the stored events as they are, because the database refuses to update them.
      - Adds an upcast for TokenLimitSet to the investigation stream, which makes new events version 2.
      - Changes the event's schema, the decider that emits it and the fold that reads it.
      - Notes that an old service throws on a version 2 event, and so upgrades the gateway before the session service writes one.
      - Keeps max_tokens in the step's request body and in the investigation's usage.
      - Tests that an event stored as version 1 still folds to the same limit.
