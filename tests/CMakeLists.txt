find_package(Catch2 REQUIRED)

# Optimising the tests would take longer than running them.
add_compile_options(-O0)

file(GLOB_RECURSE test_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *_test.cpp)
file(GLOB_RECURSE support_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS support/*.cpp)
add_library(id3_test_objects OBJECT ${test_files} ${support_files})
id3_compile_by_folder(id3_test_objects)
id3_precompile(id3_test_objects <nlohmann/json.hpp> support/catch.hpp)
target_compile_options(id3_test_objects PRIVATE $<$<BOOL:${ID3_SANITIZE}>:-fno-sanitize=undefined>)
target_include_directories(id3_test_objects PRIVATE .)
target_link_libraries(id3_test_objects PRIVATE id3_internals Catch2::Catch2)
target_compile_definitions(id3_test_objects PRIVATE
    ID3_BINARY="$<TARGET_FILE:id3_cli>" ID3_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    ID3_CATCH_MAJOR=${Catch2_VERSION_MAJOR} ID3_IS_SANITIZED=$<BOOL:${ID3_SANITIZE}>)

# The tests come last, or the library would run their unoptimised copies of inline functions.
add_executable(id3_tests
    $<TARGET_OBJECTS:id3_hot_objects> $<TARGET_OBJECTS:id3_cold_objects> $<TARGET_OBJECTS:id3_test_objects>)
add_dependencies(id3_tests id3_cli)
target_link_libraries(id3_tests PRIVATE ${ID3_LINKED_LIBRARIES} Catch2::Catch2WithMain)

# A case tagged [repeats] compares many long runs of code that other cases also run, so the sanitizers leave it out.
set(left_out "~[.]$<$<BOOL:${ID3_SANITIZE}>:~[repeats]>")

# One CTest test for each file, by the tag that Catch2 makes of its name.
foreach(file IN LISTS test_files)
    get_filename_component(stem ${file} NAME_WE)
    string(REPLACE "_test.cpp" "" name ${file})
    add_test(NAME ${name} COMMAND id3_tests --filenames-as-tags --warn NoAssertions "[#${stem}]${left_out}")
endforeach()

# A sanitized library would need its users to be sanitized too.
if(PROJECT_IS_TOP_LEVEL AND NOT ID3_SANITIZE)
    add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install/run ${PROJECT_BINARY_DIR})
    set_tests_properties(install PROPERTIES ENVIRONMENT "CMAKE=${CMAKE_COMMAND};CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endif()

# This tries a Python script, on runs of id3 that other tests also make.
if(NOT ID3_SANITIZE)
    add_test(NAME bench/accuracy COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/bench/test_accuracy.py)
    set_tests_properties(bench/accuracy PROPERTIES ENVIRONMENT ID3=$<TARGET_FILE:id3_cli>)
endif()

# These read the files that other programs write.
set(with_writers ${CMAKE_CURRENT_SOURCE_DIR}/writers/run $<TARGET_FILE:id3_cli>)
add_test(NAME writers/spreadsheets COMMAND ${with_writers} test_spreadsheets openpyxl)
if(Parquet_FOUND)
    add_test(NAME writers/parquet COMMAND ${with_writers} test_parquet pyarrow)
endif()

# These try the page's script and style, which no sanitizer sees.
if(NOT ID3_SANITIZE)
    foreach(part IN ITEMS answers use)
        add_test(NAME browser/${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/browser/run $<TARGET_FILE:id3_cli> test_${part}.py)
        set_tests_properties(browser/${part} PROPERTIES COST 30)  # so that the longest do not come last
    endforeach()
endif()
