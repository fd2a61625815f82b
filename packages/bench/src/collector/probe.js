// Loaded into a server before its own code, to report what it uses.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('message', () => {
    const { user, system } = process.cpuUsage();
    process.send({
      cpuSeconds: (user + system) / 1e6,
      megabytes: Math.round(process.memoryUsage.rss() / 1e6),
    });
  });
  process.channel.unref();
}
