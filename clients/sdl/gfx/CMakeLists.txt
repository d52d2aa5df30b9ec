fray_library(gfx PRIVATE SDL2::SDL2 SDL2_ttf::SDL2_ttf Fontconfig::Fontconfig PNG::PNG PkgConfig::harfbuzz
  $<TARGET_NAME_IF_EXISTS:X11::X11>)
