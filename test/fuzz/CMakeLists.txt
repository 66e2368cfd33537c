# libFuzzer targets; scripts/fuzz builds and runs them.
function(slicesim_fuzzer name layer)
  add_executable(${name}_fuzzer ${name}_fuzzer.cc)
  target_link_libraries(${name}_fuzzer PRIVATE slicesim_${layer})
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
endfunction()

slicesim_fuzzer(hlo workload)
slicesim_fuzzer(quantity base)
slicesim_fuzzer(scenario scenario)
