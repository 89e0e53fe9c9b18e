import { MigrationInterface, type QueryRunner } from 'typeorm';

export class LiveLimits1798004100000 implements MigrationInterface {
  name = 'LiveLimits1798004100000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE live_buckets (source text PRIMARY KEY, full_at timestamptz NOT NULL);
      CREATE TABLE live_query_counts (scope text PRIMARY KEY, queries integer NOT NULL);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE live_buckets, live_query_counts');
  }
}
