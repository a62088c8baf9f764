BEGIN TRANSACTION;
CREATE TABLE answers (
    job TEXT, question TEXT, at REAL, answer BLOB, PRIMARY KEY (job, question)
);
CREATE TABLE venues (
    key TEXT PRIMARY KEY, id TEXT, label TEXT, crawl TEXT, names TEXT,
    newest INTEGER, oldest INTEGER, finished TEXT
);
INSERT INTO "venues" VALUES('df0775b2677b3beb1aed','wbg-2a9c3b','WBG: Workshop on Blue Graphs','default, SearXNG at search.example','["WBG", "Workshop on Blue Graphs"]',2012,2008,'2027-01-02');
CREATE TABLE years (
    venue TEXT, is_draft INTEGER, year INTEGER, outcome TEXT, reason TEXT, record TEXT,
    PRIMARY KEY (venue, is_draft, year)
);
INSERT INTO "years" VALUES('df0775b2677b3beb1aed',0,2008,'absent','http://wbg.example/2008/: HTTP 404; the Wayback Machine''s http://wbg.example/2008/: HTTP 404; searched for “WBG Workshop on Blue Graphs 2012 OR 2008”',NULL);
INSERT INTO "years" VALUES('df0775b2677b3beb1aed',0,2009,'found','','{"venue_id": "wbg-2a9c3b", "venue": "WBG: Workshop on Blue Graphs", "year": 2009, "status": "found", "url": "http://wbg.example/2009/", "ordinal": 10, "acronym": "WBG", "title": "Workshop on Blue Graphs", "start_date": "2009-05-04", "end_date": "2009-05-06", "city": "Oslo", "country": "NO", "issns": [], "online": false, "confidence": 1.0, "inferred": [], "flags": [], "evidence": {"ordinal": "10th Workshop on Blue Graphs (WBG 2009)", "acronym": "WBG 2009", "title": "10th Workshop on Blue Graphs (WBG 2009)", "start_date": "May 4-6, 2009, Oslo, Norway", "end_date": "May 4-6, 2009, Oslo, Norway", "city": "May 4-6, 2009, Oslo, Norway", "country": "May 4-6, 2009, Oslo, Norway"}}');
INSERT INTO "years" VALUES('df0775b2677b3beb1aed',0,2010,'found','','{"venue_id": "wbg-2a9c3b", "venue": "WBG: Workshop on Blue Graphs", "year": 2010, "status": "found", "url": "http://wbg.example/2010/", "ordinal": 11, "acronym": "WBG", "title": "Workshop on Blue Graphs", "start_date": "2010-05-04", "end_date": "2010-05-06", "city": "Oslo", "country": "NO", "issns": [], "online": false, "confidence": 1.0, "inferred": [], "flags": [], "evidence": {"ordinal": "11th Workshop on Blue Graphs (WBG 2010)", "acronym": "WBG 2010", "title": "11th Workshop on Blue Graphs (WBG 2010)", "start_date": "May 4-6, 2010, Oslo, Norway", "end_date": "May 4-6, 2010, Oslo, Norway", "city": "May 4-6, 2010, Oslo, Norway", "country": "May 4-6, 2010, Oslo, Norway"}}');
INSERT INTO "years" VALUES('df0775b2677b3beb1aed',0,2011,'found','','{"venue_id": "wbg-2a9c3b", "venue": "WBG: Workshop on Blue Graphs", "year": 2011, "status": "found", "url": "http://wbg.example/2011/", "ordinal": 12, "acronym": "WBG", "title": "Workshop on Blue Graphs", "start_date": "2011-05-04", "end_date": "2011-05-06", "city": "Oslo", "country": "NO", "issns": [], "online": false, "confidence": 1.0, "inferred": [], "flags": [], "evidence": {"ordinal": "12th Workshop on Blue Graphs (WBG 2011)", "acronym": "WBG 2011", "title": "12th Workshop on Blue Graphs (WBG 2011)", "start_date": "May 4-6, 2011, Oslo, Norway", "end_date": "May 4-6, 2011, Oslo, Norway", "city": "May 4-6, 2011, Oslo, Norway", "country": "May 4-6, 2011, Oslo, Norway"}}');
INSERT INTO "years" VALUES('df0775b2677b3beb1aed',0,2012,'absent','http://wbg.example/2012/: HTTP 404; http://wbg.example/: HTTP 404; the Wayback Machine''s http://wbg.example/2012/: HTTP 404; the Wayback Machine''s http://wbg.example/: HTTP 404',NULL);
COMMIT;
PRAGMA user_version = 1;
