#include "fray/view/previews.hpp"

#include <algorithm>
#include <vector>

#include "fray/view/field_writer.hpp"

namespace fray::view {

void write_preview(JsonWriter& out, const engine::World& world, engine::Seat seat, const engine::Preview& preview) {
  FieldWriter field(out, world, player(world, seat));
  std::vector<engine::Reached> recipients = preview.recipients;
  std::ranges::sort(recipients, {}, [&](const engine::Reached& one) { return field.known_id(one.id); });

  out.object([&] {
    field("action", preview.action);
    field("cells", preview.cells);
    field("path", preview.path);
    field.objects("recipients", recipients, [&](const engine::Reached& one) {
      field("id", one.id);
      field("least_hp", one.hp.least);
      field("most_hp", one.hp.most);
      if (!one.statuses.empty())
        out.key("statuses").array(one.statuses, [&](const engine::Definition* status) { out.value(status->title); });
    });
    field.objects("blows", preview.blows, [&](const engine::Blow& blow) {
      field("by", blow.by);
      field("target", blow.target);
      field("effect", blow.change);
      field("source", blow.cause);
      field("hit", blow.hit);
      field("critical", engine::if_any(blow.critical));
      field("least", blow.amount.least);
      field("most", blow.amount.most);
      field("certain", engine::if_any(blow.is_certain));
    });
    field("delayed", engine::if_any(preview.is_delayed));
    field("uncertain", engine::if_any(preview.is_uncertain));
  });
}

void write_threats(JsonWriter& out, const engine::World& world, engine::Seat seat, const engine::Threats& threats) {
  FieldWriter field(out, world, player(world, seat));
  field.objects("threats", threats.list, [&](const engine::Threat& threat) {
    field("id", threat.id);
    field("moves", threat.moves);
    field("cells", threat.cells);
  });
  field("partial", engine::if_any(threats.is_partial));
}

}  // namespace fray::view
