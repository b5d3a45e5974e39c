// The files of the lab's home directory.
import { refusedWith, request } from "./api.js";

/** @typedef {{path: string, text: string, version: string}} HomeFile */

/** @param {string} path @returns {Promise<HomeFile>} with an empty version if there is no such file */
export const readFile = (path) => request("GET", `/lab/file?${new URLSearchParams({ path })}`);

/**
 * Writes a file if it is still at a version; an empty one only creates.
 * @param {HomeFile} file
 * @returns {Promise<string | undefined>} the new version, or nothing if the file has changed
 */
export async function writeFile(file) {
  try {
    return (await request("PUT", "/lab/file", file)).version;
  } catch (error) {
    if (refusedWith(error, 409)) return undefined;
    throw error;
  }
}

/** Quotes a path for bash, and keeps it from being read as an option. @param {string} path */
export function quoted(path) {
  const safe = path.startsWith("-") ? `./${path}` : path;
  return /^[\w./-]+$/.test(safe) ? safe : `'${safe.replaceAll("'", "'\\''")}'`;
}
