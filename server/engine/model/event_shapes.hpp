#pragma once

#include "fray/engine/model/event_parts.hpp"

// The lists of fields that several events share.
namespace fray::engine::event {

struct OfEntity {
  EntityId id;
  void fields(auto& field) const { field("id", id); }
};

struct OfEntityCopy {
  EntityCopy entity;
  void fields(auto& field) const { field("entity", *entity); }
};

struct OfSlot {
  EntityId id;
  int slot;
  const Definition* skill;
  void fields(auto& field) const {
    field("id", id);
    field("slot", slot);
    field("skill", skill);
  }
};

struct OfAimedSlot : OfSlot {
  Only<EntityId> target;
  Only<std::optional<Cell>> at;
  std::optional<Direction> dir;
  void fields(auto& field) const {
    OfSlot::fields(field);
    field("target", target);
    field("at", at);
    field("dir", dir);
  }
};

struct OfItem {
  EntityId id;
  const Definition* item;
  int count;
  void fields(auto& field) const {
    field("id", id);
    field("item", item);
    field("count", count);
  }
};

struct OfStatus {
  EntityId id;
  const Definition* status;
  void fields(auto& field) const {
    field("id", id);
    field("status", status);
  }
};

}  // namespace fray::engine::event
