// What a pick is about, and what the session will be once a click is applied.

/** { film }, { tag } or { text }: the part of a pick or message that the socket names it by. */
export const subjectOf = ({ film, tag, text }) => (film ? { film } : tag ? { tag } : { text });
export const keyOf = ({ film, tag, text }) =>
  film ? `film ${film}` : tag ? `tag ${tag.toLowerCase()}` : `text ${text}`;
export const nameOf = (pick) => pick.title ?? pick.tag ?? pick.text;

/** A guess that lets a click show at once. The server's answer replaces it. */
export function foresee(session, { message, name }) {
  const others = session.picks.filter((pick) => keyOf(pick) !== keyOf(message));
  switch (message.type) {
    case "like":
    case "dislike":
      return {
        ...session,
        undo: true,
        picks: [...others, { ...subjectOf(message), title: name, liked: message.type === "like" }],
      };
    case "remove":
      return { ...session, picks: others };
    case "move":
      return {
        ...session,
        picks: others.toSpliced(message.to, 0, ...session.picks.filter((pick) => !others.includes(pick))),
      };
    case "set":
      return {
        ...session,
        filters: message.filters ?? session.filters,
        discovery: message.discovery ?? session.discovery,
      };
    case "reset":
      return { ...session, picks: [], filters: {} };
    case "favourite":
      return { ...session, favourites: [...session.favourites, message.film] };
    case "unfavourite":
      return { ...session, favourites: session.favourites.filter((film) => film !== message.film) };
    default:
      return session;
  }
}
