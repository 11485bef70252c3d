// As much of Foundry 13 as the module uses, in one browser. `world` is what Foundry's server would keep.
(world) => {
  const hooks = {};
  const fire = (name, ...given) => (hooks[name] ?? []).forEach((hook) => hook(...given));
  const listen = (name, hook) => (hooks[name] ??= []).push(hook);
  const merge = (into, changes) => {
    for (const [key, value] of Object.entries(changes)) {
      into[key] = value && typeof value === "object" ? merge(into[key] ?? {}, value) : value;
    }
    return into;
  };
  const collection = (members) => ({
    contents: members,
    get: (id) => members.find((member) => member.id === id),
    has: (id) => members.some((member) => member.id === id),
    filter: (test) => members.filter(test),
  });
  const users = ["gm", "assistant", "player", "stranger"].map((id, at) => ({ id, isGM: at < 2, isActiveGM: !at }));
  const user = users.find(({ id }) => id === world.user);

  // Each write is a trip to the server. Once `writesLeft` is used up, the browser has closed.
  const stand = (window.stand = { world, warnings: [], menus: {}, writes: 0, writesLeft: Infinity });
  const trip = async () => {
    if (stand.writesLeft-- <= 0) {
      stand.paused?.();
      await new Promise(() => {});
    }
    stand.writes++;
    await null;
  };

  const actors = world.actors.map((source) => {
    const actor = {
      id: source._id,
      uuid: `Actor.${source._id}`,
      name: source.name,
      _source: source,
      getFlag: (scope, key) => structuredClone(source.flags[scope]?.[key]),
      testUserPermission: ({ isGM, id }) => isGM || id === "player",
      edit({ items = [], ...changes }, userId) {
        merge(source, changes);
        for (const item of items) merge(actor.items.get(item._id)._source, item);
        fire("updateActor", actor, changes, {}, userId);
      },
      update: async (changes) => trip().then(() => actor.edit(changes, user.id)),
    };
    actor.items = collection(source.items.map((item) => ({ id: item._id, _source: item, actor })));
    return actor;
  });
  stand.editItem = (actor, id, changes, userId) => {
    const item = game.actors.get(actor).items.get(id);
    merge(item._source, changes);
    fire("updateItem", item, changes, {}, userId);
  };

  const registered = {};
  const kept = (key) => world[registered[key].scope];
  const wait = ({ content, buttons }) =>
    new Promise((answer) => {
      const form = Object.assign(document.createElement("form"), { innerHTML: content });
      for (const { action, label, callback } of [...buttons, { action: null, label: "Close" }]) {
        const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
        button.onclick = (event) => {
          answer(callback?.(event, button) ?? action);
          form.remove();
        };
        form.append(button);
      }
      document.body.append(form);
    });

  Object.assign(window, {
    Hooks: { on: listen, once: listen },
    ui: { notifications: { warn: (html) => stand.warnings.push(html) } },
    ChatMessage: { create: async (message) => trip().then(() => world.chat.push(message)) },
    game: {
      world: { id: "tides" },
      user,
      users: collection(users),
      actors: collection(actors),
      settings: {
        register: (scope, key, setting) => (registered[`${scope}.${key}`] = setting),
        registerMenu: (scope, key, menu) => (stand.menus[key] = menu),
        get: (scope, key) => kept(`${scope}.${key}`)[key] ?? registered[`${scope}.${key}`].default,
        set: async (scope, key, value) => trip().then(() => (kept(`${scope}.${key}`)[key] = value)),
      },
    },
    foundry: {
      utils: {
        randomID: () => crypto.randomUUID(),
        escapeHTML: (text) => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`),
      },
      applications: {
        api: {
          ApplicationV2: class {},
          DialogV2: { wait },
        },
      },
    },
  });

  // The test decides when the module's pause between two rounds is over.
  window.setTimeout = (next) => {
    stand.next = next;
    stand.paused?.();
  };
  const until = (begin) => new Promise((paused) => ((stand.paused = paused), begin()));
  stand.round = () => until(stand.next);
  stand.start = () => {
    const begin = () => ["init", "setup", "ready"].forEach((name) => fire(name));
    return user.isGM ? until(begin) : begin();
  };
};
