# What `cmake --install` copies, and the Debian package that `cpack` makes of it. The C++ headers
# are internal.
include(GNUInstallDirs)

install(TARGETS slicesim)

# Laid out as in the repository, so that the manual's links and commands work from there.
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/slicesim)
install(FILES proto/scenario.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/slicesim/proto)
install(DIRECTORY docs examples scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/slicesim
        PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "slicesim maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Times collectives, training steps and compiled XLA programs on ICI tori
joined by a data-centre network, with no TPU at hand.")
include(CPack)
