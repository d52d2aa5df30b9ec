# What the terminal and SDL clients share. A bot, and so the installed library, has no use for it.
fray_library(app PUBLIC fray::client PRIVATE fray::support)
fray_compile_as_one(fray_app)
