# Compiles a target's sources as one unit for each top folder, which then parses the heavy headers only once.
# The learner's two largest parts stay apart, so that no unit keeps a machine with many cores waiting. The three
# lowest layers are small, and share a unit.
function(id3_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        string(REGEX MATCH "^(src/learn/(split|linear)/|(src/)?[^/]+/)" folder ${source})
        string(REGEX REPLACE "^src/(text|io)/" "src/table/" folder ${folder})
        string(MAKE_C_IDENTIFIER ${folder} name)
        # clang's analyzer passes over the included sources unless the unit's name holds this word.
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${name})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${ID3_UNITY_BUILD} UNITY_BUILD_MODE GROUP
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

# The sanitizers' builds parse the commonest headers once. The usual build does not, since clang-tidy follows its
# commands, and cannot read what gcc precompiles.
function(id3_precompile target)
    if(ID3_SANITIZE OR ID3_SANITIZE_THREADS)
        target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <cmath> <functional> <map> <memory> <mutex>
            <optional> <random> <set> <span> <unordered_map> <variant> <vector> <fmt/ranges.h> ${ARGN})
    endif()
endfunction()
