include(GNUInstallDirs)
set(app_id org.calltune.CallTune)
set(doc_folder ${CMAKE_INSTALL_DATADIR}/doc/calltune)
set(maintainer "The CallTune maintainers <maintainers@calltune.example>")

function(calltune_install_program target)
    install(TARGETS ${target})
    install(CODE "
        set(program \"$<TARGET_FILE:${target}>\")
        set(version ${PROJECT_VERSION})
        set(folder \"${CMAKE_CURRENT_BINARY_DIR}\")
        include(\"${CMAKE_CURRENT_SOURCE_DIR}/manual_page.cmake\")")
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${target}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endfunction()

calltune_install_program(calltune-cli)
if(CALLTUNE_GUI)
    calltune_install_program(calltune)
    install(FILES ${app_id}.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES ${app_id}.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
    install(FILES ${app_id}.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
    install(FILES ../resources/calltune.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
            RENAME ${app_id}.svg)
endif()

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(changelog.in changelog @ONLY)
install(CODE "execute_process(COMMAND gzip -9nkf \"${CMAKE_CURRENT_BINARY_DIR}/changelog\" COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ../README.md ../CHANGELOG.md ../LICENSE copyright ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz DESTINATION ${doc_folder})
install(DIRECTORY ../docs DESTINATION ${doc_folder})
# The notices of the libraries that are compiled in, where the system has them as Debian does.
foreach(library cli11 eigen3 fast-float fmt hwy xxhash)
    file(GLOB notice /usr/share/doc/lib${library}-dev/copyright)
    if(notice)
        configure_file(${notice} licences/${library} COPYONLY)
        install(FILES ${CMAKE_CURRENT_BINARY_DIR}/licences/${library} DESTINATION ${doc_folder}/licences)
    endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME calltune)
set(CPACK_PACKAGE_CONTACT ${maintainer})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "explorer for sound-classifier experiments")
set(CPACK_PACKAGE_DESCRIPTION "CallTune shows what a sound classifier heard, and corrects its scores species
by species. It reads competition tables, BirdNET output, Raven and Audacity
labels and recordings, and exports calibrated scores, pseudo-labels and
reviewed detections. This package has the window and the command line.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(CALLTUNE_GUI)
    # These are loaded at run time, where dpkg-shlibdeps does not see them.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libqt6svg6, fonts-dejavu-core")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, fonts-lohit-deva, fonts-lohit-taml")
endif()
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
