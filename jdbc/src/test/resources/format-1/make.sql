-- Made the folder beside this file, run from the jdbc module. That folder is never made again: it is what users have.
-- It was copied while its writer was open, so its log ends in zeros, as after a crash.

CREATE TABLE sales (id INTEGER PRIMARY KEY, region VARCHAR(9) NOT NULL DEFAULT 'W', amt INTEGER CHECK (amt > 0),
    d DATE, note TEXT, CONSTRAINT one_a_day UNIQUE (region, d));
INSERT INTO sales (id, region, amt, d) VALUES (1, 'N', 10, '2024-01-05'), (2, 'N', 20, '2024-04-05'), (9, 'X', 1, NULL);
CREATE INDEX by_region ON sales (region);
CREATE UNIQUE INDEX by_day ON sales (d);

CREATE SCHEMA "Größe";
CREATE TABLE "Größe".every_type (b BOOLEAN, t TINYINT, s SMALLINT, i INTEGER, l BIGINT, r REAL, f DOUBLE,
    n DECIMAL(9,2), w DECIMAL(38,4), v VARCHAR, y VARBINARY, u UUID, d DATE, ts TIMESTAMP(3), tz TIMESTAMPTZ, tm TIME,
    iv INTERVAL, im INTERVAL YEAR TO MONTH, a INTEGER[], m MAP(TEXT, INTEGER), o ROW(x INTEGER, y TEXT[]));
INSERT INTO "Größe".every_type VALUES (true, -128, 32767, -2147483647, 9223372036854775807, 1.5, -0.1,
    1234567.89, -1234567890123456789012345678901234.5678, '李雷 😀', '\x00ff', '123e4567-e89b-12d3-a456-426614174000',
    '0001-01-01', '2024-02-29 23:59:59.123', '2024-03-09 17:00:00.000001Z', '24:00', '1 month 2 days 03:04:05',
    '14 months', [1, NULL], MAP {'k': 7}, ROW(1, ['a', 'b']));
INSERT INTO "Größe".every_type (b) VALUES (NULL);

-- Enough rows for packed words and steps, a dictionary, compressed text and plain bytes.
CREATE TABLE packed AS
SELECT n, n * 7 % 5 AS small, 42 AS constant, CASE WHEN n % 9 > 0 THEN 'kind ' || n % 3 END AS kind,
    'the parcel number ' || n || ' was delivered to the depot' AS sentence, n / 8e0 AS eighth
FROM range(4000) AS t(n);
DELETE FROM packed WHERE n % 4 = 3;

-- Each width of a word, in a run too short to pack and in packed groups. So few rows go that they stay in the manifest.
CREATE TABLE short_run AS
SELECT n, n * 1000 AS two, n * -100000 AS four, n * 10000000000 AS eight FROM range(20) AS t(n);
CREATE TABLE long_run AS
SELECT n, n * n % 4001 AS bits12, n * n % 4001 * 1000003 AS bits32, n * n % 4001 * -1000000000000037 AS bits62
FROM range(600) AS t(n);
DELETE FROM long_run WHERE n % 100 = 5;
CREATE TABLE specials (f DOUBLE);
INSERT INTO specials VALUES ('NaN'), ('Infinity'), ('-Infinity'), ('-0');

CREATE VIEW northern (which, amount) AS SELECT id, amt FROM sales WHERE region = 'N';
CREATE VIEW from_file AS SELECT id, region FROM '../examples/sales.csv' WHERE id = 1;
ATTACH 'jdbc:h2:mem:format1;INIT=CREATE TABLE IF NOT EXISTS far AS SELECT 7 AS seven' AS other;
CREATE VIEW from_attached AS SELECT * FROM other.far;
CREATE TABLE dropped (x INTEGER);

-- All of the above goes to the manifest and a data file, and what follows stays in the log.
CHECKPOINT;

INSERT INTO sales (id, region, amt, d) VALUES (3, 'S', 5, '2024-02-05'), (4, 'S', NULL, '2024-05-05');
DELETE FROM sales WHERE id = 9;
ALTER TABLE sales DROP COLUMN note;
UPDATE packed SET small = 100 WHERE n = 2000;
DELETE FROM long_run WHERE n = 599;
DROP TABLE dropped;

BEGIN;
CREATE SCHEMA later;
CREATE TABLE later.first_name AS SELECT n FROM range(20000) AS t(n);
CREATE VIEW later.total AS SELECT sum(n) AS total FROM later.first_name;
ALTER TABLE later.first_name RENAME TO numbers;
COMMIT;
