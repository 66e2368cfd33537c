cmake_minimum_required(VERSION 3.22)
project(slicesim VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "Simulator of multi-host TPU slices")

option(SLICESIM_TESTS "Build the tests and benchmarks" OFF)
option(SLICESIM_FUZZ "Build the fuzzers; see scripts/fuzz" OFF)
option(SLICESIM_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Without contraction, results have the same bits on processors with and without fused multiply-add.
add_compile_options(-Wall -Wextra -Wno-sign-compare -Wno-missing-field-initializers
                    -ffp-contract=off)
# GCC 12 sees overlapping copies in plain std::string concatenation (GCC bug 105329).
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(SLICESIM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  # RapidJSON 1.1 adds to a null pointer to learn that its stack is empty, which only Clang reports.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(SimGrid REQUIRED IMPORTED_TARGET simgrid>=3.32)
find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(Protobuf REQUIRED)
find_package(RapidJSON REQUIRED)
find_package(yaml-cpp REQUIRED)

include(cmake/Layers.cmake)

slicesim_protos(slicesim_schemas base proto)

slicesim_layer(base slicesim_schemas yaml-cpp ICU::uc ICU::i18n absl::flat_hash_map
               absl::flat_hash_set absl::statusor absl::str_format absl::strings)
slicesim_layer(topology slicesim_base)
slicesim_layer(collectives slicesim_topology)
slicesim_layer(sim/model slicesim_base)
slicesim_embed_data(sim/model/hugging_face)
slicesim_layer(sim/graph slicesim_collectives)
slicesim_layer(sim/workload slicesim_graph slicesim_model absl::time)
slicesim_layer(sim/scenario slicesim_workload)
slicesim_layer(sim/engine slicesim_scenario PkgConfig::SimGrid)
slicesim_layer(sim/maxtext slicesim_scenario)
slicesim_layer(sim/run slicesim_engine slicesim_maxtext)
slicesim_layer(sim/search slicesim_run)
slicesim_layer(sim/evidence slicesim_run Eigen3::Eigen)
slicesim_layer(sim/report slicesim_base)
slicesim_layer(sim/cli slicesim_search slicesim_evidence slicesim_report CLI11::CLI11)
target_compile_definitions(slicesim_base PRIVATE SLICESIM_VERSION="${PROJECT_VERSION}")
target_compile_options(slicesim_collectives PRIVATE -fopenmp-simd)

add_executable(slicesim sim/cli/main.cc)
target_link_libraries(slicesim PRIVATE slicesim_cli)

include(cmake/Install.cmake)

if(SLICESIM_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
if(SLICESIM_TESTS OR SLICESIM_FUZZ)
  add_subdirectory(test/fuzz)
endif()
