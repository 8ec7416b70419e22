# Fails if a source file under ROOT includes something against the arrows of docs/architecture.md.
cmake_minimum_required(VERSION 3.22)

# In each list, a folder may include only the folders before it.
set(core base audio table demo formats spectrogram recipe metrics workspace segments exports fit charts review season
         tasks project)
set(widgets theme common timeline charts factors recipe recordings review rows season)
set(app/gui document sound dialogs fitting charts runs season segments review panels rows project window)

# Pairs of patterns: a place, and what it may include besides itself. The first place that matches a file counts.
# The lowest folders of core get less than their order would allow.
set(arrows
    "core/(table|demo)/" "core/(base|audio)/"
    "core/formats/"      "core/(base|audio|table)/"
    "core/spectrogram/"  "core/(base|audio|formats)/"
    "core/recipe/"       "core/(base|table)/"
    "core/metrics/"      "core/(base|table)/|core/recipe/task_type\\.h")
function(add_arrows top allowed)
    foreach(folder IN LISTS ${top})
        list(APPEND arrows "${top}/${folder}/" "${allowed}")
        string(APPEND allowed "|${top}/${folder}/")
    endforeach()
    set(arrows "${arrows}" PARENT_SCOPE)
endfunction()
add_arrows(core "core/base/")
add_arrows(widgets "core/(base|table|formats|spectrogram|recipe|metrics|fit|tasks)/")
add_arrows(app/gui "core/|app/options/|widgets/")
list(APPEND arrows
    "app/options/"    "core/"
    "app/cli/"        "core/|app/options/"
    "app/gui/[^/]+$"  "core/|app/options/|widgets/|app/gui/"
    ".+/"             "core/base/") # A folder that is in no list.
# Likewise, for what a place may not take from Qt.
set(bans
    "(core|app/options|app/cli)/" "Qt(Gui|Widgets|Multimedia)"
    "widgets/"                    "Q(Thread|Future|tConcurrent|SaveFile|Process|Dir|Settings)")

# Sets `place` and `pattern` to the first of `pairs` that fits `file`, or empties them.
function(look_up file pairs)
    set(place "")
    while(pairs AND NOT place)
        list(POP_FRONT pairs candidate pattern)
        string(REGEX MATCH "^${candidate}" place "${file}")
    endwhile()
    set(place "${place}" PARENT_SCOPE)
    set(pattern "${pattern}" PARENT_SCOPE)
endfunction()

foreach(top core widgets app)
    file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/${top}/*.h ${ROOT}/${top}/*.cpp)
    foreach(file IN LISTS files)
        file(STRINGS ${ROOT}/${file} wrong REGEX "^#include \"")
        look_up(${file} "${arrows}")
        if(place)
            list(FILTER wrong EXCLUDE REGEX "\"(${place}|${pattern})")
        endif()
        look_up(${file} "${bans}")
        if(place)
            file(STRINGS ${ROOT}/${file} banned REGEX "^#include <${pattern}")
            list(APPEND wrong ${banned})
        endif()
        foreach(line IN LISTS wrong)
            message("${file}: error: ${line} goes against the arrows in cmake/check_layers.cmake")
            set(failed TRUE)
        endforeach()
    endforeach()
endforeach()
if(failed)
    message(FATAL_ERROR "Dependencies run one way.")
endif()
