-- A line with one word names the query below it. {a|b|c} is a literal that changes from one variant to the next.
-- Between them the queries use every operator, join kind, subquery form and kind of kernel.

-- count-all
SELECT count(*) AS n, count(tip) AS tipped, count(note) + {0|1|2|3|4} AS noted FROM deliveries;

-- filter-narrow
SELECT count(*) AS n, sum(fee) AS fees FROM deliveries WHERE parcels < {7|20|33|12|3} AND depot_id >= {10|40|25};

-- filter-dates
SELECT sum(fee * rebate) AS rebates, min(due) AS earliest, max(arrived) AS latest FROM deliveries
WHERE due >= DATE '{2022-02-01|2023-05-01|2021-08-01|2024-01-01}'
  AND due < DATE '{2022-02-01|2023-05-01|2021-08-01|2024-01-01}' + INTERVAL '{7|4|9}' MONTH
  AND rebate BETWEEN 0.02 AND {0.09|0.04|0.12};

-- filter-nullable
SELECT count(*) AS n, avg(km) AS mean_km FROM deliveries
WHERE grams > {40000|2000|80000|15000} AND km <= {300.5|650.25|90.0} AND tip IS NOT NULL;

-- filter-columns
SELECT status, count(*) AS n FROM deliveries WHERE arrived > due AND sent < due AND parcels <> {4|9|17|30} GROUP BY status;

-- filter-or
SELECT count(*) AS n, max(fee) AS top FROM deliveries
WHERE (status = '{lost|held|damaged}' AND grams < {9000|30000}) OR (service = 'freight' AND km > {700|500|780})
   OR courier_id IS NULL;

-- filter-in
SELECT service, sum(parcels) AS pieces FROM deliveries
WHERE depot_id IN ({1, 5, 9, 22|3, 4, 40, 41, 57|7, 30}) AND status NOT IN ('done', '{late|held}') GROUP BY service;

-- filter-boolean
SELECT insured, count(*) AS n FROM deliveries WHERE insured IS NOT FALSE AND NOT (fee > {9000|400|20000|15000}) GROUP BY insured;

-- filter-bigint
SELECT count(*) AS n, min(client_id) AS low, max(client_id) AS high FROM deliveries
WHERE client_id BETWEEN {100000000000|500000000000|7000000} AND 900000000000;

-- point
SELECT * FROM deliveries WHERE delivery_id = {4711|912|15003|77|8080};

-- fetch-rows
SELECT delivery_id, sent, status, fee, km, note FROM deliveries WHERE depot_id = {3|17|44|29} AND parcels > 30;

-- like-contains
SELECT count(*) AS n FROM deliveries WHERE note LIKE '%{fragile|porch|café|locker}%';

-- like-pieces
SELECT service, count(*) AS n FROM deliveries WHERE note NOT LIKE '%{ring%door|keep%dry|gate%code}%' GROUP BY service;

-- like-ends
SELECT count(*) FILTER (WHERE email LIKE '{dog|gate|noon}%') AS starts,
       count(*) FILTER (WHERE email LIKE '%{north|coast}.example') AS ends,
       count(*) FILTER (WHERE postcode LIKE '0_{1|5|7}_ A') AS shaped
FROM clients;

-- text-compare
SELECT min(note) AS low, max(note) AS high, count(*) AS n FROM deliveries
WHERE note >= '{glass|door|keep}' AND note < 'ring' AND status <> 'done';

-- text-functions
SELECT upper(substring(email, 1, {2|3|4})) AS head, count(*) AS n, max(length(email)) AS longest,
       min(lower(postcode) || '/' || coalesce(tier, 'none')) AS tag
FROM clients WHERE substring(postcode, 2, 1) IN ('1', '{3|4|5}', '8') GROUP BY 1 ORDER BY head;

-- text-edit
SELECT sum(length(replace(trim(note), '{the|at|dog}', ''))) AS letters, sum(position('o' IN note)) AS places
FROM deliveries WHERE depot_id < {6|9|4};

-- arithmetic-decimal
SELECT status, service, sum(fee) AS gross, sum(fee * (1 - rebate)) AS net,
       sum(fee * (1 - rebate) * (1.{19|07|21} + rebate)) AS taxed, avg(fee) AS mean, avg(parcels) AS pieces, count(*) AS n
FROM deliveries WHERE sent <= DATE '2024-10-01' - INTERVAL '{30|75|12|50}' DAY GROUP BY status, service ORDER BY status, service;

-- arithmetic-integer
SELECT sum(grams / parcels) AS each_g, sum(grams % {7|100|13}) AS rest, max(abs(grams - 45000) * 3 + depot_id) AS far,
       min(-grams) AS least_g
FROM deliveries;

-- arithmetic-double
SELECT sum(km * {1.6|0.62|2.5} + 1) AS scaled, avg(sqrt(km)) AS root, max(ln(km + 1)) AS log_km, sum(fee / km) AS rate,
       sum(floor(km)) AS whole
FROM deliveries WHERE parcels > {10|25|2};

-- arithmetic-wide
SELECT tier, sum(turnover) AS total, max(turnover * {2|3|5} - credit) AS top, min(turnover) AS low FROM clients
WHERE turnover > -{1000000|5|99999999999}.5 GROUP BY tier;

-- casts
SELECT sum(CAST(fee AS DOUBLE)) AS d, sum(CAST(grams AS BIGINT) * {100000|7}) AS b, sum(CAST(parcels AS DECIMAL(8,2))) AS c,
       max(CAST(route_id AS VARCHAR)) AS t
FROM deliveries WHERE depot_id < {20|12|31};

-- case
SELECT depot_id, sum(CASE WHEN status = 'late' OR status = '{lost|held}' THEN 1 ELSE 0 END) AS bad,
       sum(CASE WHEN service LIKE '{ex|over|st}%' THEN fee * (1 - rebate) ELSE 0 END) AS quick,
       sum(coalesce(tip, 0)) AS tips, count(nullif(parcels, {1|2|3})) AS others
FROM deliveries GROUP BY depot_id ORDER BY depot_id;

-- case-key
SELECT CASE WHEN grams < {1000|5000} THEN 'light' WHEN grams < {30000|50000|70000} THEN 'medium' ELSE 'heavy' END AS class,
       count(*) AS n, max(km) AS farthest
FROM deliveries GROUP BY 1;

-- group-calendar
SELECT extract(YEAR FROM sent) AS y, extract(MONTH FROM sent) AS m, sum(fee) AS fees, max(due - sent) AS slack
FROM deliveries WHERE parcels >= {2|11|5} GROUP BY 1, 2 ORDER BY y, m DESC;

-- group-timestamp
SELECT extract(HOUR FROM seen) AS h, avg(celsius) AS mean, min(battery) AS weakest, max(seen) AS latest FROM scans
WHERE seen >= TIMESTAMP '2021-01-{02|05|09} 06:00:00' GROUP BY 1 ORDER BY h;

-- group-day
SELECT CAST(seen AS DATE) AS seen_on, count(*) AS n, stddev_samp(celsius) AS spread, var_pop(battery) AS noise FROM scans
WHERE depot_id <> {3|8|21} GROUP BY 1;

-- group-dense
SELECT courier_id, count(*) AS n, sum(grams) AS weight, min(fee) AS cheapest, max(km) AS farthest FROM deliveries
WHERE rebate < {0.14|0.08|0.11} GROUP BY courier_id;

-- group-sparse
SELECT client_id, sum(fee) AS spent, count(*) AS n FROM deliveries WHERE parcels > {1|6|15}
GROUP BY client_id ORDER BY spent DESC, client_id LIMIT 25;

-- group-sorted
SELECT route_id, sum(parcels) AS pieces FROM deliveries GROUP BY route_id HAVING sum(parcels) > {200|205|195|210};

-- group-pair
SELECT count(*) AS pairs, max(n) AS most, sum(fees) AS total
FROM (SELECT courier_id, due, count(*) AS n, sum(fee) AS fees FROM deliveries WHERE depot_id < {30|45|20}
      GROUP BY courier_id, due) AS days;

-- group-text
SELECT note, count(*) AS n FROM deliveries WHERE depot_id < {15|25|10} GROUP BY note ORDER BY n DESC, note LIMIT 20;

-- group-mixed
SELECT tier, postcode, active, count(*) AS n, sum(credit) AS credit_sum FROM clients WHERE depot_id > {4|30|18}
GROUP BY tier, postcode, active ORDER BY n DESC, postcode, tier, active LIMIT 50;

-- group-double
SELECT celsius, count(*) AS n, min(battery) < {2810|2900} AS drained FROM scans GROUP BY celsius HAVING count(*) > {3|1|2};

-- distinct-count
SELECT status, count(DISTINCT courier_id) AS people FROM deliveries WHERE parcels > {20|5|33} GROUP BY status;

-- distinct-several
SELECT count(DISTINCT client_id) AS senders, count(DISTINCT service) AS kinds, sum(DISTINCT parcels) AS sizes, sum(fee) AS fees
FROM deliveries WHERE depot_id < {29|14|40};

-- distinct-rows
SELECT DISTINCT depot_id, service, insured FROM deliveries WHERE fee > {100|12000|20000};

-- join-dense
SELECT c.vehicle, count(*) AS n, sum(d.fee * (1 - d.rebate)) AS net, avg(c.rating) AS stars
FROM deliveries d JOIN couriers c ON d.courier_id = c.courier_id
WHERE c.hired < DATE '{2018-01-01|2015-06-01|2020-03-01}' GROUP BY c.vehicle ORDER BY net DESC;

-- join-sparse
SELECT c.tier, sum(d.fee) AS fees, max(c.credit) AS top FROM deliveries d JOIN clients c ON d.client_id = c.client_id
WHERE c.active AND c.depot_id < {12|50|30} GROUP BY c.tier;

-- join-large
SELECT d.service, count(*) AS n, avg(s.celsius) AS mean FROM scans s JOIN deliveries d ON s.delivery_id = d.delivery_id
WHERE d.grams > {1000|45000|20000} GROUP BY d.service;

-- join-star
SELECT p.town, extract(YEAR FROM d.sent) AS y, sum(d.fee * (1 - d.rebate) - k.wage * d.parcels) AS margin
FROM deliveries d, couriers k, depots p, clients c
WHERE d.courier_id = k.courier_id AND k.depot_id = p.depot_id AND d.client_id = c.client_id
  AND c.email LIKE '%{glass|porch|heavy}%' AND p.area <> '{north|hills}'
GROUP BY 1, 2 ORDER BY town, y DESC;

-- join-cycle
SELECT p.town, sum(d.fee) AS fees FROM clients c, deliveries d, couriers k, depots p
WHERE c.client_id = d.client_id AND d.courier_id = k.courier_id AND c.depot_id = k.depot_id AND k.depot_id = p.depot_id
  AND p.area = '{east|south|coast|west}' AND d.sent >= DATE '{2022-01-01|2023-01-01}'
GROUP BY p.town ORDER BY fees DESC;

-- join-twice
SELECT a.area AS origin, b.area AS home, count(*) AS n, sum(d.km) AS distance
FROM deliveries d, clients c, depots a, depots b
WHERE d.client_id = c.client_id AND d.depot_id = a.depot_id AND c.depot_id = b.depot_id
  AND ((a.area = 'north' AND b.area = '{south|east|west}') OR (a.area = '{south|east|west}' AND b.area = 'north'))
GROUP BY a.area, b.area ORDER BY origin, home;

-- join-top
SELECT c.client_id, c.email, c.postcode, c.credit, p.town, sum(d.fee * (1 - d.rebate)) AS refunds
FROM clients c JOIN deliveries d ON c.client_id = d.client_id JOIN depots p ON c.depot_id = p.depot_id
WHERE d.status = '{returned|damaged|late}' AND d.due < DATE '{2022-06-01|2023-02-01}'
GROUP BY c.client_id, c.email, c.postcode, c.credit, p.town ORDER BY refunds DESC LIMIT 15;

-- join-two-keys
SELECT count(*) AS n, sum(s.battery) AS charge, min(d.note) AS first_note FROM scans s
JOIN deliveries d ON s.delivery_id = d.delivery_id AND s.depot_id = d.depot_id WHERE s.battery > {3000|3600|2850};

-- join-duplicates
SELECT a.status, count(*) AS n, sum(b.parcels) AS pieces FROM deliveries a JOIN deliveries b ON a.route_id = b.route_id
WHERE a.depot_id = {5|31|48} AND a.fee < b.fee GROUP BY a.status;

-- join-sorted
SELECT b.status, count(*) AS n, sum(a.fee - b.fee) AS gap FROM deliveries a JOIN deliveries b ON a.route_id = b.route_id
WHERE a.depot_id < {6|3|9} AND b.parcels > {2|5|1} GROUP BY b.status;

-- join-sorted-unique
SELECT b.service, sum(b.km) AS km FROM deliveries a JOIN deliveries b ON a.route_id = b.delivery_id
WHERE a.status = '{late|held|lost}' GROUP BY b.service;

-- exists-sorted
SELECT a.service, count(*) AS n FROM deliveries a
WHERE a.depot_id = {7|21|40} AND EXISTS (SELECT * FROM deliveries b WHERE b.route_id = a.route_id AND b.status <> a.status)
GROUP BY a.service;

-- join-text
SELECT a.tier, count(*) AS n FROM clients a JOIN clients b ON a.postcode = b.postcode
WHERE b.credit > {8800|8500|8900} GROUP BY a.tier;

-- join-or
SELECT sum(d.fee) AS fees FROM deliveries d, couriers k
WHERE (d.courier_id = k.courier_id AND k.vehicle IN ('bike', 'foot') AND d.parcels BETWEEN 1 AND {5|9} AND d.service = 'letter')
   OR (d.courier_id = k.courier_id AND k.vehicle = '{van|truck}' AND d.parcels >= {30|25|36} AND d.service = 'freight');

-- join-left
SELECT n, count(*) AS senders
FROM (SELECT c.client_id, count(d.delivery_id) AS n FROM clients c
      LEFT JOIN deliveries d ON c.client_id = d.client_id AND d.status <> '{done|late|held}' GROUP BY c.client_id) AS counts
GROUP BY n ORDER BY senders DESC, n DESC;

-- join-left-probe
SELECT k.vehicle, count(*) AS n, sum(k.wage) AS wages FROM deliveries d
LEFT JOIN couriers k ON d.courier_id = k.courier_id AND k.wage * {300|100|500} > d.fee GROUP BY k.vehicle;

-- join-right
SELECT p.town, count(d.delivery_id) AS n FROM (SELECT * FROM deliveries WHERE km > {790|700|750}) AS d
RIGHT JOIN depots p ON d.depot_id = p.depot_id GROUP BY p.town;

-- join-full
SELECT count(*) AS n, count(s.scan_id) AS scanned, count(d.fee) AS known
FROM (SELECT * FROM scans WHERE depot_id < {20|10|30}) AS s
FULL JOIN (SELECT * FROM deliveries WHERE status = '{late|returned}') AS d ON s.delivery_id = d.delivery_id;

-- join-range
SELECT p.town, count(*) AS n FROM depots p JOIN couriers k ON k.wage BETWEEN p.docks AND p.docks + {3|6|1} GROUP BY p.town;

-- join-cross
SELECT count(*) AS n, sum(k.wage * p.docks) AS cost FROM couriers k CROSS JOIN depots p WHERE k.vehicle <> '{van|bike|foot}';

-- exists
SELECT tier, count(*) AS n FROM clients c
WHERE c.depot_id < {15|35|25} AND EXISTS (SELECT * FROM deliveries d WHERE d.client_id = c.client_id AND d.arrived > d.due)
GROUP BY tier ORDER BY tier;

-- not-exists
SELECT status, count(*) AS n, sum(fee) AS fees FROM deliveries d
WHERE NOT EXISTS (SELECT * FROM scans s WHERE s.delivery_id = d.delivery_id AND s.celsius > {5|20|30}) GROUP BY status;

-- exists-residual
SELECT a.depot_id, count(*) AS n FROM deliveries a
WHERE a.status = '{damaged|lost|held}'
  AND EXISTS (SELECT * FROM deliveries b WHERE b.route_id = a.route_id AND b.depot_id <> a.depot_id)
  AND NOT EXISTS (SELECT * FROM deliveries c WHERE c.route_id = a.route_id AND c.fee > a.fee AND c.arrived > c.due)
GROUP BY a.depot_id ORDER BY n DESC, depot_id LIMIT 10;

-- in
SELECT count(*) AS n, sum(grams) AS weight FROM deliveries
WHERE courier_id IN (SELECT courier_id FROM couriers
                     WHERE depot_id IN (SELECT depot_id FROM depots WHERE docks > {20|10|25}));

-- in-grouped
SELECT d.route_id, d.sent, d.fee, c.email FROM deliveries d JOIN clients c ON d.client_id = c.client_id
WHERE d.route_id IN (SELECT route_id FROM deliveries GROUP BY route_id HAVING sum(fee) > {125000|128000|122000})
ORDER BY fee DESC, sent LIMIT 40;

-- not-in
SELECT service, count(DISTINCT depot_id) AS places, count(*) AS n FROM deliveries
WHERE courier_id NOT IN (SELECT courier_id FROM couriers WHERE badge LIKE '%{77|12|40}%') GROUP BY service;

-- mark
SELECT count(*) AS n FROM deliveries
WHERE parcels = {1|40|20} OR depot_id IN (SELECT depot_id FROM couriers WHERE wage > {34.9|34.5});

-- scalar
SELECT tier, count(*) AS n, sum(credit) AS total FROM clients
WHERE credit > (SELECT avg(credit) FROM clients WHERE credit > {0.00|1000.00|4000.00}) GROUP BY tier;

-- scalar-correlated
SELECT sum(d.fee) / {12.0|52.0|4.0} AS share FROM deliveries d JOIN couriers k ON d.courier_id = k.courier_id
WHERE k.vehicle = '{scooter|truck|bike}' AND k.rating > 4.5
  AND d.parcels < (SELECT 0.{31|47|23} * avg(e.parcels) FROM deliveries e WHERE e.courier_id = k.courier_id);

-- scalar-extreme
SELECT k.badge, k.wage, p.town FROM couriers k JOIN depots p ON k.depot_id = p.depot_id
WHERE k.wage = (SELECT {min|max}(o.wage) FROM couriers o WHERE o.depot_id = p.depot_id AND o.vehicle <> '{foot|van|bike}')
ORDER BY wage DESC, town, badge;

-- scalar-select
SELECT p.town, (SELECT count(*) FROM scans s WHERE s.depot_id = p.depot_id AND s.battery < {2900|3300|3000}) AS weak
FROM depots p ORDER BY town;

-- having-scalar
SELECT courier_id, sum(fee * parcels) AS worth FROM deliveries WHERE service = '{express|letter|freight}' GROUP BY courier_id
HAVING sum(fee * parcels) > (SELECT sum(fee * parcels) * 0.00007 FROM deliveries) ORDER BY worth DESC;

-- with-twice
WITH takings AS (SELECT courier_id, sum(fee) AS total FROM deliveries
                 WHERE courier_id IS NOT NULL AND sent >= DATE '{2023-01-01|2024-03-01|2022-05-01}' GROUP BY courier_id)
SELECT k.badge, t.total FROM couriers k JOIN takings t ON k.courier_id = t.courier_id
WHERE t.total = (SELECT max(total) FROM takings);

-- top-number
SELECT delivery_id, fee, note FROM deliveries WHERE status <> '{held|lost|late}' ORDER BY fee DESC, delivery_id LIMIT {10|100|30};

-- top-text
SELECT email, credit FROM clients ORDER BY email {ASC|DESC} LIMIT {20|200|50};

-- top-nullable
SELECT km, arrived, delivery_id FROM deliveries ORDER BY km {DESC|ASC} NULLS LAST, arrived, delivery_id LIMIT {50|15|500};

-- sort
SELECT service, grams, sent, delivery_id FROM deliveries WHERE depot_id = {2|19|37} ORDER BY service DESC, grams, sent;

-- sort-offset
SELECT sum(battery) AS charge
FROM (SELECT battery FROM scans ORDER BY celsius, scan_id LIMIT 1000 OFFSET {150000|90000|3000}) AS middle;

-- limit
SELECT count(*) AS n FROM (SELECT note FROM deliveries WHERE parcels > {5|35} LIMIT {1000|50|7000}) AS head;

-- union-all
SELECT depot_id, count(*) AS n
FROM (SELECT depot_id FROM deliveries WHERE parcels > {20|30|10} UNION ALL SELECT depot_id FROM scans) AS visits GROUP BY depot_id;

-- union
SELECT count(*) AS n
FROM (SELECT delivery_id FROM scans WHERE battery < {3200|3000} UNION
      SELECT delivery_id FROM deliveries WHERE status = '{lost|damaged|held}') AS doubtful;

-- intersect
SELECT count(*) AS n
FROM (SELECT client_id FROM deliveries WHERE status = '{lost|held|damaged}' INTERSECT
      SELECT client_id FROM clients WHERE tier = 'plus') AS upset;

-- except
SELECT postcode FROM clients EXCEPT SELECT postcode FROM clients WHERE credit > {7000|8000|6000};

-- values
SELECT v.label, sum(d.parcels * v.factor) AS weighted FROM deliveries d
JOIN (VALUES ('done', 'good', 1), ('late', 'poor', {2|3|4}), ('lost', 'poor', 9)) AS v(status, label, factor)
  ON d.status = v.status
GROUP BY v.label;

-- window-rank
SELECT depot_id, delivery_id, place
FROM (SELECT depot_id, delivery_id, row_number() OVER (PARTITION BY depot_id ORDER BY fee DESC, delivery_id) AS place
      FROM deliveries WHERE status = '{late|returned|damaged}') AS ranked
WHERE place <= 3;

-- window-offset
SELECT depot_id, max(abs(step)) AS jump
FROM (SELECT depot_id, celsius - lag(celsius, {1|2|3}) OVER (PARTITION BY depot_id ORDER BY seen) AS step FROM scans) AS steps
GROUP BY depot_id;

-- window-frame
SELECT sent, sum(fees) OVER (ORDER BY sent ROWS BETWEEN {6|27|13} PRECEDING AND CURRENT ROW) AS recent,
       rank() OVER (ORDER BY fees DESC) AS place, max(fees) OVER (ORDER BY sent) AS best_yet
FROM (SELECT sent, sum(fee) AS fees FROM deliveries GROUP BY sent) AS days ORDER BY sent;

-- window-partition
SELECT count(*) AS n
FROM (SELECT credit, avg(credit) OVER (PARTITION BY postcode) AS usual FROM clients) AS compared
WHERE credit > usual * {1.51|1.13|1.87};
