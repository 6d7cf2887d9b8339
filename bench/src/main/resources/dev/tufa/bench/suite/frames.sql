-- A line with one word names the query below it. {a|b|c} is a literal that changes from one variant to the next.
-- Where a query sums up a large result, it uses every value and its place, so that no engine can skip the work.

-- group-100
SELECT few, sum(n) AS total, avg(x) AS mean FROM facts WHERE id >= {0|1} GROUP BY few;

-- group-100-text
SELECT tag, sum(n) AS total, min(x) AS least, max(y) AS most FROM facts WHERE id >= {0|1} GROUP BY tag;

-- group-10k
SELECT sum(total * few) AS s, max(c) AS most
FROM (SELECT few, tag, sum(n) AS total, count(*) AS c FROM facts GROUP BY few, tag) g;

-- group-1m
SELECT count(*) AS n, max(total) AS most, max(mean) AS highest
FROM (SELECT many, sum(n) AS total, avg(x) AS mean FROM facts GROUP BY many) g;

-- group-1m-scattered
SELECT count(*) AS n, max(total) AS most FROM (SELECT scattered, sum(n) AS total FROM facts GROUP BY scattered) g;

-- group-1m-text
SELECT count(*) AS n, max(total) AS most, min(code) AS least FROM (SELECT code, sum(n) AS total FROM facts GROUP BY code) g;

-- group-10m
SELECT count(*) AS n, max(c) AS most, max(total) AS highest
FROM (SELECT many, mid, tag, count(*) AS c, sum(x) AS total FROM facts GROUP BY many, mid, tag) g;

-- group-skewed
SELECT count(*) AS n, max(c) AS most, max(total) AS highest
FROM (SELECT hot, count(*) AS c, sum(n) AS total FROM facts GROUP BY hot) g;

-- doubles
SELECT few, stddev_samp(x) AS spread, covar_pop(x, x + y) AS together, avg(sqrt(y) * ln(x + {1|2})) AS mixed
FROM facts GROUP BY few;

-- median
SELECT median(x) AS middle FROM facts;

-- median-100
SELECT few, median(x) AS middle FROM facts GROUP BY few;

-- median-10k
SELECT sum(middle) AS total, max(high) AS highest
FROM (SELECT mid, median(y) AS middle, quantile_disc(n, {0.9|0.8}) AS high FROM facts GROUP BY mid) g;

-- join-dense
SELECT count(*) AS n, sum(w * few) AS total FROM facts f JOIN dims d ON f.many = d.k;

-- join-sparse
SELECT count(*) AS n, sum(w * few) AS total FROM facts f JOIN dims d ON f.sparse = d.sparse;

-- join-scattered
SELECT count(*) AS n, sum(w * few) AS total FROM facts f JOIN dims d ON f.scattered = d.scattered;

-- join-text
SELECT count(*) AS n, sum(w * few) AS total FROM facts f JOIN dims d ON f.code = d.code;

-- join-compound
SELECT count(*) AS n, sum(w * few) AS total FROM facts f JOIN dims d ON f.mid = d.high AND f.few = d.low;

-- join-skewed
SELECT count(*) AS n, sum(w * few) AS total FROM facts f JOIN dims d ON f.hot = d.k;

-- join-left
SELECT count(*) AS n, count(d.code) AS found, max(d.code) AS last_code FROM facts f LEFT JOIN dims d ON f.scattered = d.scattered;

-- join-anti
SELECT count(*) AS n, sum(x) AS total FROM facts f WHERE NOT EXISTS (SELECT 1 FROM dims d WHERE d.scattered = f.scattered);

-- join-large
SELECT count(*) AS n, sum(a.few * b.few) AS total FROM facts a JOIN facts b ON a.many * 9 + a.few % 9 = b.id;

-- join-many-to-many
SELECT count(*) AS n, sum(a.few * b.few) AS total FROM facts a JOIN facts b ON a.sparse = b.sparse
WHERE a.mid < {5000|4000} AND b.n < 400;

-- sort-doubles
SELECT sum(id % 100 * (place % 100)) AS s FROM (SELECT id, row_number() OVER (ORDER BY x, id) AS place FROM facts) s;

-- sort-text
SELECT sum(id % 100 * (place % 100)) AS s FROM (SELECT id, row_number() OVER (ORDER BY code, id) AS place FROM facts) s;

-- sort-rows
SELECT * FROM (SELECT id, tag, scattered, y FROM facts ORDER BY tag DESC, scattered, id) s LIMIT 10 OFFSET {900000|800000};

-- window-rank
SELECT sum(r) AS ranks, sum(d) AS dense FROM (SELECT rank() OVER w AS r, dense_rank() OVER w AS d FROM facts
WINDOW w AS (PARTITION BY mid ORDER BY n)) s;

-- window-top
SELECT count(*) AS n, sum(x) AS total
FROM (SELECT x, row_number() OVER (PARTITION BY many ORDER BY x DESC) AS place FROM facts) s WHERE place <= {2|3};

-- window-lag
SELECT sum(abs(n - previous)) AS moved FROM (SELECT n, lag(n) OVER (PARTITION BY few ORDER BY id) AS previous FROM facts) s;

-- window-running
SELECT sum(total % 1000) AS s FROM (SELECT sum(n) OVER (ORDER BY id) AS total FROM facts) s;

-- window-sliding
SELECT max(total) AS most, sum(least) AS lows FROM (SELECT sum(n) OVER w AS total, min(n) OVER w AS least FROM facts
WINDOW w AS (PARTITION BY few ORDER BY id ROWS BETWEEN {99|49} PRECEDING AND CURRENT ROW)) s;

-- window-range
SELECT sum(c) AS s FROM (SELECT count(n) OVER (PARTITION BY mid ORDER BY many RANGE BETWEEN {5000|900} PRECEDING AND
1000 FOLLOWING) AS c FROM facts) s;

-- window-whole
SELECT count(*) AS above FROM (SELECT n, avg(n) OVER (PARTITION BY mid) AS mean FROM facts) s WHERE n > mean + {0.25|0.75};

-- distinct
SELECT count(*) AS n FROM (SELECT DISTINCT many, few FROM facts) s;

-- union
SELECT count(*) AS n FROM (SELECT code FROM facts WHERE few < {30|20} UNION SELECT code FROM dims) s;

-- intersect
SELECT count(*) AS n FROM (SELECT mid, few FROM facts INTERSECT SELECT high, low FROM dims WHERE w < {500|400}) s;

-- except-all
SELECT count(*) AS n FROM (SELECT scattered FROM facts WHERE few < {30|20} EXCEPT ALL SELECT scattered FROM dims) s;

-- collect-lists
SELECT sum(len(items)) AS n, sum(items[1]) AS firsts
FROM (SELECT many, array_agg(id ORDER BY id) AS items FROM facts GROUP BY many) g;

-- unnest-lists
SELECT count(*) AS n, sum(v) AS total FROM (SELECT unnest([few, mid, n]) AS v FROM facts) s WHERE v > {10|20};

-- split-text
SELECT part, count(*) AS n FROM (SELECT unnest(string_split(code, 'a')) AS part FROM dims) s
GROUP BY part ORDER BY n DESC, part LIMIT {10|20};

-- recursive-tree
WITH RECURSIVE tree AS (SELECT k, 0 AS depth FROM dims WHERE parent IS NULL
UNION ALL SELECT d.k, depth + 1 FROM tree t JOIN dims d ON d.parent = t.k)
SELECT depth, count(*) AS n FROM tree GROUP BY depth;

-- recursive-count
WITH RECURSIVE steps AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM steps WHERE i < {20000|10000})
SELECT sum(i) AS total FROM steps;
