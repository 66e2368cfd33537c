#define CATCH_CONFIG_RUNNER
#include <cstdlib>

#include "test/support/catch.h"

int main(int argc, char** argv) {
  // Property tests are seeded. Set RC_PARAMS yourself for other cases, or more of them.
  setenv("RC_PARAMS", "seed=1 max_success=60 max_size=1000", /*overwrite=*/0);
  return Catch::Session().run(argc, argv);
}
