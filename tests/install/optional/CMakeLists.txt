# A project that can do without id3. HOW holds the further arguments of find_package.
cmake_minimum_required(VERSION 3.22)
project(optional LANGUAGES CXX)

message(STATUS "looking")
find_package(id3 ${HOW})
if(id3_FOUND)
    message(STATUS "id3 is found")
elseif(NOT TARGET id3::id3)
    message(STATUS "id3 is absent")
endif()
