// Generated from protocol/wire.schema.json by ./dev generate. Do not edit.
// clang-format off
#pragma once

#include "fray/protocol/action.hpp"
#include "fray/protocol/lobby_requests.hpp"
#include "fray/protocol/request_kinds.hpp"
#include "fray/protocol/watch_requests.hpp"

// `list` calls `field(name, member)` for each field, or `field.json_text(name, member)` where the member holds JSON as
// text. It serves both for reading and for writing.
namespace fray::protocol {

namespace detail {

template <class Struct>
struct RequestFields;

template <>
struct RequestFields<request::Hello> {
  static void list(auto& field, auto& it) {
    field("protocol", it.protocol);
    field("name", it.name);
    field("token", it.token);
    field("password", it.password);
    field("heartbeat", it.heartbeat);
    field("presence", it.presence);
    field("turns", it.turns);
    field("legal", it.legal);
    field("order", it.order);
  }
};

template <>
struct RequestFields<request::Scenarios> {
  static void list(auto& field, auto& it) {
    field("after", it.after);
    field("limit", it.limit);
  }
};

template <>
struct RequestFields<Timer> {
  static void list(auto& field, auto& it) {
    field("turn_ms", it.turn_ms);
    field("bank_ms", it.bank_ms);
    field("on_expiry", it.on_expiry);
  }
};

template <>
struct RequestFields<request::Create> {
  static void list(auto& field, auto& it) {
    field("scenario", it.scenario);
    field("seed", it.seed);
    field("public", it.is_public);
    field("bots", it.bots);
    field("bot_kind", it.bot_kind);
    field("timer", it.timer);
    field("turn_limit", it.turn_limit);
    field("pausable", it.pausable);
    field("setup", it.setup);
  }
};

template <>
struct RequestFields<request::Join> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("class", it.class_name);
    field("seat", it.seat);
    field("ticket", it.ticket);
  }
};

template <>
struct RequestFields<request::Spectate> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
  }
};

template <>
struct RequestFields<request::View> {
  static void list(auto& /*field*/, auto& /*it*/) {}
};

template <>
struct RequestFields<Action> {
  static void list(auto& field, auto& it) {
    field("kind", it.kind);
    field("dir", it.dir);
    field("slot", it.slot);
    field("item", it.item);
    field("actor", it.actor);
    field("target", it.target);
    field("at", it.at);
    field("option", it.option);
    field("slots", it.slots);
    field("aim", it.aim);
    field("zone", it.zone);
    field("index", it.index);
    field("into", it.into);
  }
};

template <>
struct RequestFields<request::Command> {
  static void list(auto& field, auto& it) {
    field("seq", it.seq);
    field("action", it.action);
    field("match", it.match);
    field("tick", it.tick);
    field("queue", it.queue);
  }
};

template <>
struct RequestFields<request::Ping> {
  static void list(auto& /*field*/, auto& /*it*/) {}
};

template <>
struct RequestFields<request::Matches> {
  static void list(auto& field, auto& it) {
    field("mine", it.mine);
    field("scenario", it.scenario);
    field("status", it.status);
    field("after", it.after);
    field("limit", it.limit);
    field("match", it.match);
  }
};

template <>
struct RequestFields<request::QuickMatch> {
  static void list(auto& field, auto& it) {
    field("scenario", it.scenario);
    field("class", it.class_name);
  }
};

template <>
struct RequestFields<request::ChooseClass> {
  static void list(auto& field, auto& it) {
    field("class", it.class_name);
  }
};

template <>
struct RequestFields<request::Start> {
  static void list(auto& field, auto& it) {
    field("bots", it.bots);
  }
};

template <>
struct RequestFields<request::Leave> {
  static void list(auto& /*field*/, auto& /*it*/) {}
};

template <>
struct RequestFields<request::Resign> {
  static void list(auto& /*field*/, auto& /*it*/) {}
};

template <>
struct RequestFields<request::Pause> {
  static void list(auto& /*field*/, auto& /*it*/) {}
};

template <>
struct RequestFields<request::Resume> {
  static void list(auto& /*field*/, auto& /*it*/) {}
};

template <>
struct RequestFields<request::Rematch> {
  static void list(auto& field, auto& it) {
    field("class", it.class_name);
  }
};

template <>
struct RequestFields<request::Chat> {
  static void list(auto& field, auto& it) {
    field("text", it.text);
    field("team", it.team);
  }
};

template <>
struct RequestFields<request::Recording> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("after", it.after);
  }
};

template <>
struct RequestFields<request::Tileset> {
  static void list(auto& field, auto& it) {
    field("after", it.after);
  }
};

template <>
struct RequestFields<request::Watch> {
  static void list(auto& field, auto& it) {
    field("match", it.match);
    field("step", it.step);
    field("team", it.team);
  }
};

template <>
struct RequestFields<request::Seek> {
  static void list(auto& field, auto& it) {
    field("step", it.step);
    field("team", it.team);
  }
};

template <>
struct RequestFields<request::Step> {
  static void list(auto& field, auto& it) {
    field("count", it.count);
    field("until_tick", it.until_tick);
  }
};

template <>
struct RequestFields<request::Fork> {
  static void list(auto& field, auto& it) {
    field("seat", it.seat);
    field("bots", it.bots);
  }
};

template <>
struct RequestFields<request::Hurry> {
  static void list(auto& field, auto& it) {
    field("seat", it.seat);
  }
};

template <>
struct RequestFields<request::PingCell> {
  static void list(auto& field, auto& it) {
    field("at", it.at);
  }
};

template <>
struct RequestFields<request::SeatCode> {
  static void list(auto& /*field*/, auto& /*it*/) {}
};

template <>
struct RequestFields<request::ClaimSeat> {
  static void list(auto& field, auto& it) {
    field("seat_code", it.seat_code);
  }
};

template <>
struct RequestFields<request::Preview> {
  static void list(auto& field, auto& it) {
    field("action", it.action);
    field("every_aim", it.every_aim);
    field("queue", it.queue);
  }
};

template <>
struct RequestFields<request::Threats> {
  static void list(auto& /*field*/, auto& /*it*/) {}
};

template <>
struct RequestFields<request::Mark> {
  static void list(auto& field, auto& it) {
    field("note", it.note);
    field("match", it.match);
    field("step", it.step);
  }
};

}  // namespace detail

}  // namespace fray::protocol
