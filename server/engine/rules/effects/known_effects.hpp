#pragma once

#include "fray/engine/model/effect.hpp"

namespace fray::engine {

namespace effects {

using Maker = std::unique_ptr<Effect>(EffectFields& fields);

Maker damage, drain, heal, revive, dispel;
Maker status, remove_status, cleanse, interrupt;
Maker push, teleport, reserve, deploy;
Maker summon, recruit, fire, place;
Maker restore, spend, teach, forget, change_stat, experience, choose;
Maker grant, create, destroy, move, draw, shuffle;
Maker set, add, remove;
Maker terrain, win;
Maker script;

}  // namespace effects

// By the field that names each in a pack.
inline constexpr auto known_effects = std::to_array<std::pair<std::string_view, effects::Maker*>>({
    {"damage", effects::damage},
    {"drain", effects::drain},
    {"heal", effects::heal},
    {"revive", effects::revive},
    {"dispel", effects::dispel},
    {"status", effects::status},
    {"remove_status", effects::remove_status},
    {"cleanse", effects::cleanse},
    {"interrupt", effects::interrupt},
    {"push", effects::push},
    {"teleport", effects::teleport},
    {"summon", effects::summon},
    {"fire", effects::fire},
    {"place", effects::place},
    {"restore", effects::restore},
    {"grant", effects::grant},
    {"teach", effects::teach},
    {"change_stat", effects::change_stat},
    {"experience", effects::experience},
    {"choose", effects::choose},
    {"script", effects::script},
    {"spend", effects::spend},
    {"forget", effects::forget},
    {"create", effects::create},
    {"destroy", effects::destroy},
    {"move", effects::move},
    {"draw", effects::draw},
    {"shuffle", effects::shuffle},
    {"set", effects::set},
    {"add", effects::add},
    {"remove", effects::remove},
    {"reserve", effects::reserve},
    {"deploy", effects::deploy},
    {"terrain", effects::terrain},
    {"win", effects::win},
    {"recruit", effects::recruit},
});

}  // namespace fray::engine
