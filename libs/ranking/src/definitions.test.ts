import { describe, expect, it } from '@jest/globals';
import { definedName } from './definitions';

describe('definedName', () => {
  it.each([
    '    async def settle(self):',
    'class settle(Base):',
    'export default async function settle(a: string) {',
    'export const settle = (a) => a;',
    '  private async settle<T>(',
    '  settle(amount: number): Promise<void> {',
    'func (l *Ledger) settle(amount int) error {',
    'type settle struct {',
    '    pub(crate) async fn settle<T>(&self) -> T {',
    'pub struct settle;',
    '  public static <T> List<T> settle(int amount) {',
    '  void settle(int amount) throws IOException {',
    'public final class settle extends Base {',
  ])('finds the name in %s', (line) => {
    expect(definedName(line)).toBe('settle');
  });

  it.each([
    '  if (settled) {',
    '  } catch (error) {',
    '  const local = settle(1);',
    '  settle(amount);',
    "describe('settle', () => {",
    '    class that holds the settings',
    '\tfor _, entry := range entries(all) {',
  ])('finds none in %s', (line) => {
    expect(definedName(line)).toBeUndefined();
  });
});
