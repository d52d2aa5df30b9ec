#!/usr/bin/env python3
"""A game's backend in small: it keeps heroes and gold, and Fray referees their battles.

  backend.py battle USER   prints the match and the ticket to give to that user's client
  backend.py settle        takes in the results, and prints what it pays

FRAY_HTTP is the server's --http address, and FRAY_SERVICE_TOKEN its token.
"""

import argparse
import json
import os
import sqlite3
import sys
import uuid
from http.client import HTTPConnection, HTTPException
from typing import Any
from urllib.parse import urlencode

Json = dict[str, Any]
NEW_HERO = {"items": {"potion": 3}}
CARRIED = ("items", "experience", "stats", "skills")
GOLD_FOR_A_KILL = 25
SCHEMA = """
CREATE TABLE IF NOT EXISTS users (name TEXT PRIMARY KEY, hero TEXT, gold INTEGER, battle_key TEXT);
CREATE TABLE IF NOT EXISTS settled (match TEXT PRIMARY KEY);
CREATE TABLE IF NOT EXISTS feed AS SELECT '' AS cursor;
"""


def call(path: str, body: Json | None = None, key: str = "") -> Json:
    """Every call here is safe to make again, whatever became of it."""
    headers = {"Authorization": "Bearer " + os.environ.get("FRAY_SERVICE_TOKEN", "")}
    link = HTTPConnection(os.environ.get("FRAY_HTTP", "127.0.0.1:8080"), timeout=30)
    if body is None:
        link.request("GET", path, headers=headers)
    else:
        link.request("POST", path, json.dumps(body), {**headers, "Idempotency-Key": key})
    response = link.getresponse()
    answer: Json = json.load(response)
    if response.status != 200:
        raise HTTPException(answer["message"])
    return answer


def battle(database: sqlite3.Connection, user: str) -> None:
    # The key changes only when a battle is settled, so a hero is never in two at once.
    with database:
        database.execute("INSERT OR IGNORE INTO users VALUES (?, ?, 0, ?)",
                         (user, json.dumps(NEW_HERO), uuid.uuid4().hex))
    hero, key = database.execute("SELECT hero, battle_key FROM users WHERE name = ?", (user,)).fetchone()
    setup = {"spawns": [{"index": 0, "ref": user, **json.loads(hero)}]}
    created = call("/v1/matches", {"scenario": "quest/hunt", "setup": setup}, key)
    print(created["match"], created["tickets"][0])


def take_in(database: sqlite3.Connection, result: Json) -> list[str]:
    is_ours = result["creator"] == "backend" and result["scenario"] == "quest/hunt"
    if not is_ours or not database.execute("INSERT OR IGNORE INTO settled VALUES (?)", (result["match"],)).rowcount:
        return []
    payments = []
    for actor in result["actors"]:
        gold = GOLD_FOR_A_KILL * actor["kills"] if result["winner"] == actor["team"] else 0
        hero = json.dumps({part: actor[part] for part in CARRIED})
        database.execute("UPDATE users SET hero = ?, gold = gold + ?, battle_key = ? WHERE name = ?",
                         (hero, gold, uuid.uuid4().hex, actor["ref"]))
        payments.append(f"{result['match']}: {gold} gold for {json.dumps(actor['ref'])}")
    return payments


def settle(database: sqlite3.Connection) -> None:
    while True:
        (cursor,) = database.execute("SELECT cursor FROM feed").fetchone()
        page = call("/v1/results?" + urlencode({"after": cursor}))
        if not page["results"]:
            return
        # The rewards and the cursor are one transaction: a crash loses both or neither.
        with database:
            payments = [payment for result in page["results"] for payment in take_in(database, result)]
            database.execute("UPDATE feed SET cursor = ?", (page["next"],))
        for payment in payments:
            print(payment)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--database", default="heroes.db")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("battle").add_argument("user")
    commands.add_parser("settle")
    flags = parser.parse_args()

    database = sqlite3.connect(flags.database)
    database.executescript(SCHEMA)
    if flags.command == "battle":
        battle(database, flags.user)
    else:
        settle(database)


if __name__ == "__main__":
    try:
        main()
    except (OSError, HTTPException, ValueError, sqlite3.Error) as fault:
        sys.exit(f"backend.py: {fault}")
