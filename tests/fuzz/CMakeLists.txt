# The whole core is instrumented, since loading a workspace reaches most of it.
set(sanitize -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_compile_definitions(calltune_core PUBLIC _GLIBCXX_ASSERTIONS)
target_compile_options(calltune_core PUBLIC ${sanitize} -fsanitize=fuzzer-no-link -O1 -gline-tables-only)
target_link_options(calltune_core PUBLIC ${sanitize})

add_library(calltune_fuzzed STATIC ../support/reader_properties.cpp)
target_link_libraries(calltune_fuzzed PUBLIC calltune_core)
target_link_options(calltune_fuzzed PUBLIC -fsanitize=fuzzer)

add_custom_target(fuzzers)
foreach(reader Delimited Numpy Recipe)
    string(TOLOWER fuzz-${reader} target)
    add_executable(${target} fuzzer.cpp)
    target_compile_definitions(${target} PRIVATE CALLTUNE_FUZZED=check${reader})
    target_link_libraries(${target} PRIVATE calltune_fuzzed)
    add_dependencies(fuzzers ${target})
endforeach()
