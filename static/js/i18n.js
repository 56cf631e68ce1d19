// Django's catalogue, which /translations.js has put on the window.

export const { gettext, ngettext } = window.django;

/** fill(gettext("Liked %(name)s"), { name }) */
export const fill = (text, values) => window.django.interpolate(text, values, true);
