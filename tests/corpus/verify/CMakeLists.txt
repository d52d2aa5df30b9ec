fray_program(verify-corpus fray::replay)
