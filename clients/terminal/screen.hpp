#pragma once

#include "area.hpp"
#include "fray/client/ui/app.hpp"

namespace fray::terminal {

void draw_screen(Area whole, const client::ui::App& app);

}  // namespace fray::terminal
