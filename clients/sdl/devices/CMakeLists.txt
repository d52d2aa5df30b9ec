fray_library(devices PUBLIC fray::gfx fray::app SDL2::SDL2)
fray_compile_as_one(fray_devices)
