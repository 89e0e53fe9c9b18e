import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ListedQuestions1798002200000 implements MigrationInterface {
  name = 'ListedQuestions1798002200000';

  /** Rows that are there already get theirs from `inquest admin rebuild`. */
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE listings ADD COLUMN question text');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE listings DROP COLUMN question');
  }
}
