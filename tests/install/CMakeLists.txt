cmake_minimum_required(VERSION 3.22)
project(tennis LANGUAGES CXX)

find_package(id3 2.0 REQUIRED)
add_executable(tennis tennis.cpp)
target_link_libraries(tennis PRIVATE id3::id3)

add_subdirectory(${EXAMPLES} examples)
