cmake_minimum_required(VERSION 3.22)
project(prices LANGUAGES CXX)

find_package(id3 2.0 REQUIRED)
add_executable(prices prices.cpp)
target_link_libraries(prices PRIVATE id3::id3)
