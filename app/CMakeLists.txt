find_package(CLI11 REQUIRED)

add_library(calltune_options STATIC)
calltune_add_folders(calltune_options options)
target_link_libraries(calltune_options PUBLIC calltune_core PRIVATE CLI11::CLI11)

add_executable(calltune-cli cli/main.cpp)
calltune_add_folders(calltune-cli cli)
target_link_libraries(calltune-cli PRIVATE calltune_options)
target_precompile_headers(calltune-cli PRIVATE <QHash> <QJsonArray> <QJsonObject> <QSet> <algorithm> <span> <stop_token>)

if(CALLTUNE_GUI)
    add_library(calltune_gui STATIC)
    calltune_add_folders(calltune_gui gui)
    set_target_properties(calltune_gui PROPERTIES AUTOMOC ON)
    target_link_libraries(calltune_gui PUBLIC calltune_options calltune_widgets Qt6::Concurrent Qt6::Multimedia)
    target_precompile_headers(calltune_gui PRIVATE <QtWidgets> <QtConcurrentRun> <QJsonArray> <span> <stop_token>)

    qt_add_executable(calltune WIN32 gui/main.cpp)
    target_link_libraries(calltune PRIVATE calltune_gui)
endif()
