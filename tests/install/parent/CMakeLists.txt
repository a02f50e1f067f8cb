# A project that builds id3 as a part of itself, and keeps its own settings.
cmake_minimum_required(VERSION 3.22)
project(parent LANGUAGES CXX)

function(list_settings into)
    get_cmake_property(names VARIABLES)
    list(FILTER names INCLUDE REGEX "^(CMAKE|CPACK|BUILD)_")
    # CMake's own find modules keep their results under these.
    list(FILTER names EXCLUDE REGEX "^CMAKE_(HAVE_|CURRENT_FUNCTION)")
    list(REMOVE_DUPLICATES names)
    foreach(name IN LISTS names)
        list(APPEND settings "${name}=${${name}}")
    endforeach()
    set(${into} ${settings} PARENT_SCOPE)
endfunction()

list_settings(before)
add_subdirectory(../../.. id3)
list_settings(after)
list(REMOVE_ITEM after ${before})
if(after)
    message(FATAL_ERROR "id3 changed its parent's settings: ${after}")
endif()

add_executable(tennis ../tennis.cpp)
target_link_libraries(tennis PRIVATE id3::id3)
