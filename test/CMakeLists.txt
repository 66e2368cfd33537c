find_package(benchmark REQUIRED)
find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

add_executable(slicesim_tests support/main.cc)
set_target_properties(slicesim_tests PROPERTIES UNITY_BUILD OFF)
target_link_libraries(slicesim_tests PRIVATE Catch2::Catch2)
target_compile_options(slicesim_tests PRIVATE -O0)
target_include_directories(slicesim_tests PRIVATE ${PROJECT_SOURCE_DIR})
add_test(NAME unit COMMAND slicesim_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

# One library, and so one file in a unity build: the headers take most of the time.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS support/*.cc base/*.cc topology/*.cc collectives/*.cc
     sim/*.cc)
list(FILTER sources EXCLUDE REGEX "/main\\.cc$")
add_library(unit_tests OBJECT ${sources})
target_compile_options(unit_tests PRIVATE -O0)
target_link_libraries(unit_tests PUBLIC slicesim_search slicesim_evidence slicesim_report
                      Catch2::Catch2 rapidcheck)
target_link_libraries(slicesim_tests PRIVATE unit_tests)

add_executable(slicesim_benchmarks benchmarks/core_benchmark.cc)
target_link_libraries(slicesim_benchmarks PRIVATE slicesim_collectives benchmark::benchmark_main)

# smpirun loads a program as a library.
add_library(smpi_ring_all_reduce MODULE benchmarks/smpi/ring_all_reduce.cc)
set_target_properties(smpi_ring_all_reduce PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(smpi_ring_all_reduce PRIVATE PkgConfig::SimGrid)
