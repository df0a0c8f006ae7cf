-- PostgreSQL lets everyone run a new function, so every migration ends with this.
revoke all on all routines in schema private from public;
