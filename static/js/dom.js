export const byId = (id) => document.getElementById(id);

/** The data that the server left in the page with Django's `json_script`. */
export const embedded = (id) => JSON.parse(byId(id).textContent);

export const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const placeOf = (element) => [...element.parentElement.children].indexOf(element);

export const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

export const sleep = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
