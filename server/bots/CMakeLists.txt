fray_library(bots PUBLIC fray::engine)
fray_compile_as_one(fray_bots)
