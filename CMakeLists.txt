cmake_minimum_required(VERSION 3.22)
set(id3_version 2.0.0)
# A parent that has no version would take this one for its own.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    project(id3 VERSION ${id3_version} LANGUAGES CXX)
else()
    project(id3 LANGUAGES CXX)
endif()

option(ID3_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ID3_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)
option(ID3_UNITY_BUILD "Compile each folder as one unit" ON)
option(ID3_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(ID3_SANITIZE_THREADS "Build with ThreadSanitizer, on plain threads in place of oneTBB" OFF)
option(ID3_FUZZ "Build the libFuzzer targets, which need clang" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${ID3_WARNINGS_AS_ERRORS}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # These misfire inside std::string and std::optional (GCC bugs 105329 and 80635).
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
# A fused multiply-add rounds differently, and results must not depend on the instruction set.
add_compile_options(-ffp-contract=off)
if(ID3_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    if(NOT ID3_FUZZ)
        # These add a seventh to the build, and AddressSanitizer finds most of what they would.
        add_compile_options(-fno-sanitize=null,object-size,vptr,alignment)
    endif()
    # Without relocations, each of the tests' many runs starts a fifth sooner.
    add_link_options(-fsanitize=address,undefined -no-pie)
endif()
if(ID3_SANITIZE_THREADS)
    include(tests/race/PlainThreads.cmake)
endif()
if(ID3_FUZZ)
    # libFuzzer steers by the coverage of the library, so that is instrumented too.
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Folders.cmake)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB_RECURSE hot_sources RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS src/*.cpp)
file(GLOB_RECURSE cli_sources RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS src/cli/*.cpp)
# No run spends its time in these. render/words and render/rules stay hot, since rules can run to 90 MB.
file(GLOB cold_sources RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS
    src/render/code/*.cpp src/render/sql/*.cpp src/render/picture/*.cpp src/render/report/*.cpp
    src/render/document/*.cpp src/render/page/*.cpp src/api/*.cpp src/api/describe/*.cpp)
list(REMOVE_ITEM hot_sources ${cli_sources} ${cold_sources})
list(FILTER hot_sources EXCLUDE REGEX ^src/python/)
if(Parquet_FOUND)
    list(REMOVE_ITEM hot_sources src/read/parquet/without_arrow.cpp)
else()
    list(REMOVE_ITEM hot_sources src/read/parquet/parquet_source.cpp)
endif()
# Arrow's namespaces and macros would reach the rest of the unit.
set_source_files_properties(src/read/parquet/parquet_source.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Highway includes each of these files in itself, once for each instruction set.
file(GLOB_RECURSE vector_sources CONFIGURE_DEPENDS src/vector_*.cpp)
set_source_files_properties(${vector_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What code needs in order to include the headers under src/.
add_library(id3_internals INTERFACE)
target_include_directories(id3_internals INTERFACE include src)
target_link_libraries(id3_internals INTERFACE
    ${ID3_LINKED_LIBRARIES} Eigen3::Eigen FastFloat::fast_float nlohmann_json::nlohmann_json)

foreach(part IN ITEMS hot cold cli)
    add_library(id3_${part}_objects OBJECT ${${part}_sources})
    id3_compile_by_folder(id3_${part}_objects)
    set_target_properties(id3_${part}_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(id3_${part}_objects PRIVATE -fno-semantic-interposition)
    target_link_libraries(id3_${part}_objects PRIVATE id3_internals)
endforeach()
id3_precompile(id3_hot_objects <tbb/parallel_for.h>)
id3_precompile(id3_cold_objects)
# Otherwise a short loop's speed can halve with where the linker happens to put it.
target_compile_options(id3_hot_objects PRIVATE -falign-loops=32)
foreach(part IN ITEMS cold cli)
    # Not -O1, which walks through every cell of a column to free it.
    target_compile_options(id3_${part}_objects PRIVATE $<$<CONFIG:Release>:-Os> $<$<CONFIG:Debug>:-O0>)
endforeach()
file(GLOB page_styles CONFIGURE_DEPENDS src/render/document/assets/*.css)
file(GLOB page_scripts CONFIGURE_DEPENDS src/render/document/assets/*.js)
id3_embed(id3_cold_objects page_style ${page_styles})
id3_embed(id3_cold_objects page_script ${page_scripts})
target_compile_definitions(id3_cold_objects PRIVATE ID3_VERSION="${id3_version}")
target_link_libraries(id3_cli_objects PRIVATE CLI11::CLI11)

add_library(id3 STATIC $<TARGET_OBJECTS:id3_hot_objects> $<TARGET_OBJECTS:id3_cold_objects>)
add_library(id3::id3 ALIAS id3)
target_compile_features(id3 PUBLIC cxx_std_20)
target_include_directories(id3 PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(id3 PRIVATE ${ID3_LINKED_LIBRARIES})

# The hot objects come first, since the linker keeps the first copy of an inline function that it meets.
add_executable(id3_cli
    $<TARGET_OBJECTS:id3_hot_objects> $<TARGET_OBJECTS:id3_cold_objects> $<TARGET_OBJECTS:id3_cli_objects>)
set_target_properties(id3_cli PROPERTIES OUTPUT_NAME id3)
target_link_libraries(id3_cli PRIVATE ${ID3_LINKED_LIBRARIES} CLI11::CLI11)

if(PROJECT_IS_TOP_LEVEL AND SKBUILD)
    include(cmake/Python.cmake)
elseif(PROJECT_IS_TOP_LEVEL)
    include(cmake/Install.cmake)
    include(cmake/Package.cmake)
endif()

if(ID3_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(ID3_SANITIZE_THREADS)
    add_executable(race_frames tests/race/frames.cpp)
    target_link_libraries(race_frames PRIVATE id3)
endif()
if(ID3_FUZZ)
    add_subdirectory(tests/fuzz)
endif()
