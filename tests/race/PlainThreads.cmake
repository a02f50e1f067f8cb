# Builds with ThreadSanitizer, and puts plain_threads.hpp in the place of each header of oneTBB that id3 uses.
add_compile_options(-fsanitize=thread)
add_link_options(-fsanitize=thread)

foreach(header IN ITEMS blocked_range enumerable_thread_specific global_control parallel_for parallel_for_each
        parallel_invoke parallel_pipeline parallel_reduce task_arena task_group)
    file(CONFIGURE OUTPUT plain_threads/tbb/${header}.h
        CONTENT "#include \"${CMAKE_CURRENT_LIST_DIR}/plain_threads.hpp\"\n")
endforeach()
include_directories(BEFORE ${PROJECT_BINARY_DIR}/plain_threads)
