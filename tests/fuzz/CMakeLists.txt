# libFuzzer steers by the coverage of the library, so that is instrumented too.
target_compile_options(id3 PRIVATE -fsanitize=fuzzer-no-link)

foreach(fuzzer IN ITEMS csv_fuzzer model_fuzzer)
    add_executable(${fuzzer} ${fuzzer}.cpp)
    target_compile_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(${fuzzer} PRIVATE id3 id3_internals)
endforeach()
