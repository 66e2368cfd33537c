#include "sim/report/table.h"

#include "sim/report/csv.h"
#include "test/support/catch.h"

namespace slicesim {
namespace {

TEST_CASE("A table aligns by characters, and leaves out empty columns") {
  TextTable table({"name", "unused", ">time"});
  table.AddRow({"größe", "", "1 ms"});
  table.AddRow({"a", "", "20 ms"});
  CHECK(table.Render("") ==
        "name    time\n"
        "größe   1 ms\n"
        "a      20 ms\n");
}

TEST_CASE("A name cannot steer the terminal") { CHECK(Printable("a\x1b[2J\n") == "a?[2J?"); }

TEST_CASE("CSV is quoted as in RFC 4180, and text is never a formula") {
  CHECK(CsvRow({"a,\"b\"", "=A1", "-1", -1.0, 0.1}) == "\"a,\"\"b\"\"\",'=A1,'-1,-1,0.1\n");
}

}  // namespace
}  // namespace slicesim
