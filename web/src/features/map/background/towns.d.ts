declare module 'virtual:towns' {
  export const towns: [name: string, lat: number, lon: number, minZoom: number][];
}
