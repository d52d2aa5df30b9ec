pkg_check_modules(ncursesw REQUIRED IMPORTED_TARGET ncursesw)
fray_program(fray-tui fray::app fray::support CLI11::CLI11 PkgConfig::ncursesw)
fray_compile_as_one(fray-tui)
