fray_library(scene PUBLIC fray::gfx fray::app)
