find_package(QCustomPlotQt6 REQUIRED)

add_library(calltune_widgets STATIC)
calltune_add_folders(calltune_widgets .)
qt_add_resources(calltune_widgets resources PREFIX / BASE ../resources
    FILES ../resources/calltune.svg ../resources/down.svg ../resources/style.qss ../resources/tick.svg ../resources/up.svg)
set_target_properties(calltune_widgets PROPERTIES AUTOMOC ON)
target_link_libraries(calltune_widgets
    PUBLIC calltune_core Qt6::Widgets
    PRIVATE Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
target_precompile_headers(calltune_widgets PRIVATE <QtWidgets> <qcustomplot.h> <span> <stop_token>)
