globalThis.flipstageFiles = Object.assign(Object.create(null), Object.fromEntries(await Promise.all(NAMES.map(async (name) => {
  const response = await fetch(new URL(`./${name.split("/").map(encodeURIComponent).join("/")}?v={version}`, import.meta.url));
  if (!response.ok) throw new Error(`the server answers with status ${response.status} for ${name}`);
  return [name, await response.arrayBuffer()];
}))));
