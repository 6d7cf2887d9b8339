-- A tour of Tufa's SQL. Run it from the project's root:
--     ./tufa -f examples/tour.sql

-- A file is a table. Its column types are found by reading it.
DESCRIBE SELECT * FROM 'examples/sales.csv';

-- Store it to query it many times.
CREATE TABLE sales AS SELECT * FROM 'examples/sales.csv';

CREATE TABLE managers (region VARCHAR PRIMARY KEY, name VARCHAR NOT NULL);
INSERT INTO managers VALUES ('north', 'Ada'), ('south', 'Bo'), ('east', 'Chidi');

-- A join with subtotals. The west has no manager, and the last row is the total.
SELECT region, count(DISTINCT name) AS managers, sum(quantity) AS units
FROM sales LEFT JOIN managers USING (region)
GROUP BY ROLLUP (region)
ORDER BY region;

-- QUALIFY filters on a window function: each region's product with the most units.
SELECT region, product, sum(quantity) AS units
FROM sales
GROUP BY ALL
QUALIFY row_number() OVER (PARTITION BY region ORDER BY sum(quantity) DESC, product) = 1
ORDER BY region;

-- A running total, by week.
WITH weeks AS (
    SELECT CAST(date_trunc('week', day) AS DATE) AS week, sum(quantity) AS units FROM sales GROUP BY 1
)
SELECT week, units, sum(units) OVER (ORDER BY week) AS so_far FROM weeks ORDER BY week;

-- An aggregate that builds an array.
SELECT product, array_agg(DISTINCT region ORDER BY region) AS regions, max(quantity) AS largest_order
FROM sales
GROUP BY product
ORDER BY product;

-- An upsert, and a change that is taken back.
INSERT INTO managers VALUES ('west', 'Dana'), ('north', 'Eli')
ON CONFLICT (region) DO UPDATE SET name = excluded.name;

BEGIN;
DELETE FROM managers;
ROLLBACK;

SELECT * FROM managers ORDER BY region;
