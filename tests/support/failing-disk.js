// Loaded into a server under test. From the moment it gets SIGUSR2, nothing can be flushed to disk.
import fs from 'node:fs';

process.on('SIGUSR2', () => {
  fs.fsyncSync = () => {
    throw Object.assign(new Error('No space left on device'), { code: 'ENOSPC' });
  };
  console.log('The disk is full.');
});
