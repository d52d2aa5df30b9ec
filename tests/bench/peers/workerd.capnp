# Its command line gives the socket an address, and the service `folder` a path.
using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  sockets = [(name = "game", http = (), service = "fields")],
  services = [
    (name = "fields", worker = .fields),
    (name = "folder", disk = (writable = true)),
    # Without this, a worker may call out.
    (name = "internet", network = (allow = [])),
  ],
);

const fields :Workerd.Worker = (
  compatibilityDate = "2026-01-01",
  modules = [
    (name = "server.mjs", esModule = embed "workerd_server.mjs"),
    (name = "field.js", commonJsModule = embed "field.js"),
  ],
  bindings = [(name = "FIELDS", durableObjectNamespace = "Field")],
  durableObjectNamespaces = [(className = "Field", uniqueKey = "fields", enableSql = true)],
  durableObjectStorage = (localDisk = "folder"),
);
