"""Reads logged LLM replies, and lists those where the parser and the log disagree.

Takes a JSON Lines file of {fen, reply, played_san}, where `played_san` is null for a rejected reply.
"""

import json
import sys
from collections import Counter
from pathlib import Path

import chess

from tests.benchmarks import scratch


def main():
    scratch.set_up()
    from arena.protocols.base import InvalidReply
    from arena.protocols.parsing import final_move

    counts = Counter()
    for line in Path(sys.argv[1]).read_text().splitlines():
        row = json.loads(line)
        board = chess.Board(row["fen"])
        logged = row["played_san"] and board.parse_san(row["played_san"])
        try:
            read, problem = final_move(board, row["reply"]), ""
        except InvalidReply as invalid:
            read, problem = None, str(invalid)
        counts["disagree" if read != logged else "same move" if read else "both reject"] += 1
        if read != logged:
            print(f"Logged {row['played_san']}; {problem or read}: {row['reply'][-40:]!r}")
    print(dict(counts))


if __name__ == "__main__":
    main()
