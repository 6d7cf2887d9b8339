-- A line with one word names the query below it. {a|b|c} is a literal that changes from one variant to the next.

-- count-filtered
SELECT count(*) AS n FROM views WHERE status <> {200|304} AND NOT is_bot;

-- totals
SELECT count(*) AS n, sum(bytes) AS sent, avg(load_ms) AS mean_ms, avg(scrolled) AS depth, sum(revenue) AS earned
FROM views WHERE width > {320|400};

-- time-range
SELECT min(seen) AS earliest, max(seen) AS latest, min(url) AS first_url, max(title) AS last_title FROM views;

-- one-user
SELECT view_id, seen, url FROM views WHERE user_id = (SELECT min(user_id) FROM views) AND width > {0|1};

-- distinct-users
SELECT count(DISTINCT user_id) AS users FROM views WHERE height > {0|1};

-- distinct-phrases
SELECT count(DISTINCT phrase) AS phrases FROM views;

-- distinct-urls
SELECT count(DISTINCT url) AS urls FROM views;

-- distinct-several
SELECT count(DISTINCT user_id) AS users, count(DISTINCT session_id) AS sessions, count(DISTINCT site) AS sites
FROM views WHERE NOT is_bot;

-- by-country
SELECT country, count(*) AS n, avg(load_ms) AS mean_ms FROM views GROUP BY country ORDER BY n DESC;

-- users-by-region
SELECT region, count(DISTINCT user_id) AS users FROM views GROUP BY region ORDER BY users DESC, region LIMIT {10|20};

-- region-report
SELECT region, count(*) AS n, sum(revenue) AS earned, avg(width) AS mean_width, count(DISTINCT user_id) AS users
FROM views GROUP BY region ORDER BY n DESC, region LIMIT {10|20};

-- users-by-phone
SELECT browser, phone, count(DISTINCT user_id) AS users FROM views WHERE phone IS NOT NULL
GROUP BY browser, phone ORDER BY users DESC, browser, phone LIMIT {10|20};

-- top-phrases
SELECT phrase, count(*) AS n FROM views WHERE phrase IS NOT NULL GROUP BY phrase ORDER BY n DESC, phrase LIMIT {10|20};

-- phrase-users
SELECT phrase, count(DISTINCT user_id) AS users FROM views WHERE phrase IS NOT NULL
GROUP BY phrase ORDER BY users DESC, phrase LIMIT {10|20};

-- engine-phrases
SELECT engine, phrase, count(*) AS n FROM views WHERE phrase IS NOT NULL
GROUP BY engine, phrase ORDER BY n DESC, engine, phrase LIMIT {10|20};

-- top-users
SELECT user_id, count(*) AS n FROM views GROUP BY user_id ORDER BY n DESC, user_id LIMIT {10|20};

-- user-phrases
SELECT user_id, phrase, count(*) AS n FROM views GROUP BY user_id, phrase ORDER BY n DESC, user_id, phrase LIMIT {10|20};

-- user-minutes
SELECT user_id, extract(minute FROM seen) AS m, campaign, count(*) AS n FROM views
GROUP BY user_id, m, campaign ORDER BY n DESC, user_id, m, campaign LIMIT {10|20};

-- top-urls
SELECT url, count(*) AS n FROM views GROUP BY url ORDER BY n DESC, url LIMIT {10|20};

-- top-titles
SELECT title, count(*) AS n, sum(bytes) AS sent FROM views WHERE NOT is_reload
GROUP BY title ORDER BY n DESC, title LIMIT {10|20};

-- many-keys
SELECT country, browser, status, width, is_reload, engine, count(*) AS n FROM views
GROUP BY country, browser, status, width, is_reload, engine
ORDER BY n DESC, country, browser, status, width, is_reload, engine LIMIT {10|20};

-- unique-keys
SELECT view_id, ip, count(*) AS n, sum(bytes) AS sent FROM views GROUP BY view_id, ip
ORDER BY n DESC, sent DESC, view_id LIMIT {10|20};

-- derived-keys
SELECT ip, ip / 256 AS net, ip / 65536 AS wide_net, count(*) AS n FROM views GROUP BY ip, net, wide_net
ORDER BY n DESC, ip LIMIT {10|20};

-- like-word
SELECT count(*) AS n FROM views WHERE url LIKE '%{rexwal|tanben}%';

-- like-group
SELECT phrase, min(url) AS first_url, count(*) AS n FROM views WHERE url LIKE '%/{shop|maps}/%' AND phrase IS NOT NULL
GROUP BY phrase ORDER BY n DESC, phrase LIMIT 10;

-- like-several
SELECT site, count(*) AS n, count(DISTINCT user_id) AS users FROM views
WHERE title LIKE '%{delmi|shomi}%' AND url NOT LIKE '%?id=%&ref=%' AND referrer LIKE 'https:%'
GROUP BY site ORDER BY n DESC, site LIMIT 10;

-- ilike
SELECT count(*) AS n FROM views WHERE title ILIKE '%{SerKaMi|VoTanLo}%';

-- regex-match
SELECT count(*) AS n FROM views WHERE regexp_matches(url, 'id=[0-9]*{77|13}&ref=');

-- regex-host
SELECT regexp_replace(referrer, '^https?://(?:www\.)?([^/]+)/.*$', '\1') AS host, count(*) AS n,
  avg(length(referrer)) AS mean_length FROM views WHERE referrer IS NOT NULL
GROUP BY host HAVING count(*) > {10|20} ORDER BY n DESC, host LIMIT 25;

-- split-section
SELECT split_part(url, '/', 4) AS section, count(*) AS n, avg(length(url)) AS mean_length FROM views
GROUP BY section ORDER BY section;

-- change-case
SELECT upper(left(title, {2|3})) AS head, count(*) AS n, max(lower(title)) AS last_title FROM views
GROUP BY head ORDER BY n DESC, head LIMIT 20;

-- top-rows
SELECT * FROM views WHERE url LIKE '%/{video|forum}/%' ORDER BY seen, view_id LIMIT 10;

-- top-rows-by-size
SELECT * FROM views ORDER BY bytes DESC, view_id LIMIT {100|50};

-- first-phrases
SELECT phrase, view_id FROM views WHERE phrase IS NOT NULL ORDER BY phrase, view_id LIMIT {10|20};

-- deep-offset
SELECT view_id, url FROM views ORDER BY load_ms, view_id LIMIT 10 OFFSET {100000|50000};

-- group-offset
SELECT url, count(*) AS n FROM views WHERE site = {0|1} AND seen_day BETWEEN DATE '2025-03-10' AND DATE '2025-04-10'
GROUP BY url ORDER BY n DESC, url LIMIT 10 OFFSET 1000;

-- sources
SELECT CASE WHEN engine IS NULL AND campaign IS NULL THEN referrer ELSE '' END AS source, url, count(*) AS n FROM views
WHERE site = {1|2} AND NOT is_reload GROUP BY source, url ORDER BY n DESC, source, url LIMIT 10 OFFSET 100;

-- minutes
SELECT date_trunc('minute', seen) AS m, count(*) AS n FROM views
WHERE seen_day BETWEEN DATE '2025-03-{14|20}' AND DATE '2025-03-{15|21}' GROUP BY m ORDER BY m;

-- hours
SELECT extract(dow FROM seen) AS weekday, extract(hour FROM seen) AS h, count(*) AS n, avg(load_ms) AS mean_ms
FROM views GROUP BY weekday, h ORDER BY weekday, h;

-- daily-users
SELECT seen_day, count(DISTINCT user_id) AS users, count(*) FILTER (WHERE status >= {400|500}) AS errors FROM views
GROUP BY seen_day ORDER BY seen_day;

-- bounces
SELECT count(*) AS sessions, avg(CASE WHEN n = 1 THEN 1 ELSE 0 END) AS bounced, max(ended) AS latest
FROM (SELECT session_id, count(*) AS n, max(seen) AS ended FROM views WHERE status < {400|500} GROUP BY session_id) s;

-- slow-pages
SELECT browser, quantile_cont(load_ms, {0.95|0.9}) AS slow_ms FROM views GROUP BY browser ORDER BY browser;
