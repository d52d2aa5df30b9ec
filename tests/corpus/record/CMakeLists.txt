fray_program(record-corpus fray::replay fray::kit)
