"""Records XProf's table of ops for a folder of .xplane.pb files, and its trace of the first."""
import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path

from xprof.convert.raw_to_tool_data import xspace_to_tool_data  # type: ignore


def record(files: list[str], answers: Path) -> None:
    table = json.loads(xspace_to_tool_data(files, "hlo_stats", {})[0])
    columns = [column["id"] for column in table["cols"]]
    rows = [dict(zip(columns, (cell["v"] for cell in row["c"]))) for row in table["rows"]]
    ops = {row["hlo_op_name"]: {"count": row["occurrences"], "self_us": row["total_self_time"]}
           for row in rows}
    (answers / "ops.json").write_text(json.dumps(ops, indent=1, sort_keys=True) + "\n")
    trace = xspace_to_tool_data(files[:1], "trace_viewer", {})[0]
    (answers / "host0.trace.json.gz").write_bytes(gzip.compress(trace.encode(), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:  # XProf writes caches beside what it reads.
        shutil.copytree(sys.argv[1], scratch, dirs_exist_ok=True)
        record(sorted(map(str, Path(scratch).glob("*.xplane.pb"))), Path(sys.argv[2]))
