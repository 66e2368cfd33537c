#pragma once

namespace slicesim {

// A file of a layer's data/ folder, built into the program. See cmake/Layers.cmake.
struct EmbeddedFile {
  const char* name;
  const char* contents;
};

}  // namespace slicesim
