// Why a call failed, in the reader's language.

/** Home Assistant sends its errors in English, with the key of their translation. */
export async function explain(error, { hass, words }) {
  const { code, message, translation_domain: domain, translation_key: key } = error ?? {};
  // Home Assistant's own codes are words. Any other failure is the socket's.
  if (typeof code !== "string") return words.errors.connection;
  if (domain && key) {
    const localize = await hass.loadBackendTranslation("exceptions", domain).catch(() => undefined);
    const text = localize?.(`component.${domain}.exceptions.${key}.message`, error.translation_placeholders ?? {});
    if (text) return text;
  }
  return words.errors[code] ?? message;
}
